/* Naive Bayes. A class's score is the log of its share plus, for each feature, the log of how
 * likely the row's value is in that class. Numbers follow a normal curve; categories and numbers
 * with only two values are counted. A missing or unseen value says nothing, and is skipped. */
#include "engine/learners/builtin.h"

#include "engine/base/memory.h"
#include "engine/learners/encoder.h"
#include "engine/learners/recipe.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* As a share of the feature's own variance, so that its unit does not matter. */
#define VARIANCE_FLOOR 1e-9

#define MAX_DISTANCE 1e100
#define BLOCK_ROWS 256

typedef enum {
    KIND_CONSTANT,
    KIND_NORMAL,  /* Three rows of cells: the means, 1 / the deviations, and the logs of those. */
    KIND_COUNTED, /* A row of cells for each level: the logs of its likelihoods. */
} Kind;

typedef struct {
    Kind kind;
    double middle; /* Between a counted number's two values. */
    double *cells; /* In rows of one for each class. */
} Evidence;

typedef struct {
    TuttiModel model;
    double *log_shares;
    guint n_features;
    Evidence *evidence;
} Bayes;

static gint32
level_at(const Evidence *self, const TuttiFeature *feature, gsize row)
{
    if (feature->codes != NULL)
        return feature->codes[row];
    return isnan(feature->numbers[row]) ? -1 : feature->numbers[row] > self->middle;
}

static void
fit_counted(Evidence *self, const TuttiFit *fit, const TuttiFeature *feature, double smoothing)
{
    const TuttiTarget *target = fit->dataset->target;
    gsize n_classes = target->n_classes, n_seen = 0;
    gsize n_levels = feature->codes != NULL ? feature->n_levels : 2;
    g_autofree double *totals = g_new0(double, n_classes);
    g_autofree gboolean *seen = g_new0(gboolean, n_levels);

    self->kind = KIND_COUNTED;
    self->cells = g_malloc0_n(n_levels, n_classes * sizeof(double));
    for (gsize i = 0; i < fit->rows.n; i++) {
        gsize row = tutti_rows_at(fit->rows, i);
        gint32 level = level_at(self, feature, row);
        double weight = tutti_fit_weight(fit, i);

        if (level < 0 || weight == 0)
            continue;
        self->cells[level * n_classes + target->classes[row]] += weight;
        totals[target->classes[row]] += weight;
        n_seen += !seen[level];
        seen[level] = TRUE;
    }
    for (gsize level = 0; level < n_levels; level++) {
        double *cells = self->cells + level * n_classes;

        for (gsize k = 0; seen[level] && k < n_classes; k++)
            cells[k] = log((cells[k] + smoothing) / (totals[k] + smoothing * n_seen));
    }
}

static void
fit_normal(Evidence *self, const TuttiFit *fit, const double *numbers, TuttiWeightedMoments whole)
{
    const TuttiTarget *target = fit->dataset->target;
    gsize n_classes = target->n_classes;
    g_autofree double *totals = g_new0(double, n_classes);
    double *means = g_malloc0_n(n_classes, 3 * sizeof(double));
    double *squares = means + n_classes, *logs = squares + n_classes;

    self->kind = KIND_NORMAL;
    self->cells = means;
    for (gsize i = 0; i < fit->rows.n; i++) {
        gsize row = tutti_rows_at(fit->rows, i), k = target->classes[row];
        double weight = tutti_fit_weight(fit, i), gap = numbers[row] - whole.mean;

        if (isnan(gap) || weight == 0)
            continue;
        totals[k] += weight;
        means[k] += weight * gap;
        squares[k] += weight * gap * gap;
    }
    for (gsize k = 0; k < n_classes; k++) {
        /* What rounding takes from this difference is far below the floor. */
        double shift = totals[k] > 0 ? means[k] / totals[k] : 0;
        double variance =
            totals[k] > 0 ? fmax(squares[k] / totals[k] - shift * shift, 0) : whole.variance;

        means[k] = whole.mean + shift;
        squares[k] = 1 / sqrt(variance + VARIANCE_FLOOR * whole.variance);
        logs[k] = log(squares[k]);
    }
}

static gboolean
has_two_values(const TuttiFit *fit, const double *numbers, TuttiWeightedMoments spread)
{
    for (gsize i = 0; i < fit->rows.n; i++) {
        double value = numbers[tutti_rows_at(fit->rows, i)];

        if (value > spread.min && value < spread.max && tutti_fit_weight(fit, i) > 0)
            return FALSE;
    }
    return TRUE;
}

static void
fit_feature(Evidence *self, const TuttiFit *fit, const TuttiFeature *feature, double smoothing)
{
    if (feature->numbers != NULL) {
        TuttiWeightedMoments spread = tutti_fit_moments(fit, feature->numbers);

        if (!isnormal(VARIANCE_FLOOR * spread.variance))
            return;
        if (!has_two_values(fit, feature->numbers, spread)) {
            fit_normal(self, fit, feature->numbers, spread);
            return;
        }
        self->middle = (spread.min + spread.max) / 2;
    }
    fit_counted(self, fit, feature, smoothing);
}

static void
add_evidence(const Evidence *self, const TuttiFeature *feature, gsize row, gsize n_classes,
             double *restrict scores)
{
    if (self->kind == KIND_COUNTED) {
        gint32 level = level_at(self, feature, row);

        for (gsize k = 0; level >= 0 && k < n_classes; k++)
            scores[k] += self->cells[level * n_classes + k];
    } else if (self->kind == KIND_NORMAL && !isnan(feature->numbers[row])) {
        for (gsize k = 0; k < n_classes; k++) {
            double distance = (feature->numbers[row] - self->cells[k]) * self->cells[n_classes + k];

            scores[k] +=
                self->cells[2 * n_classes + k] - MIN(distance * distance, MAX_DISTANCE) / 2;
        }
    }
}

static void
bayes_predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
              const TuttiRun *run)
{
    const Bayes *self = (const Bayes *)model;
    gsize n_classes = model->n_outputs;

#pragma omp parallel for num_threads(tutti_run_threads(run)) if (rows.n > 4 * BLOCK_ROWS)
    for (gsize start = 0; start < rows.n; start += BLOCK_ROWS) {
        gsize end = tutti_run_is_cancelled(run) ? start : MIN(start + BLOCK_ROWS, rows.n);

        for (gsize i = start; i < end; i++) {
            double *scores = out + i * n_classes;

            memcpy(scores, self->log_shares, n_classes * sizeof *scores);
            for (guint f = 0; f < self->n_features; f++)
                add_evidence(&self->evidence[f], &dataset->features[f], tutti_rows_at(rows, i),
                             n_classes, scores);
            tutti_softmax(scores, n_classes);
        }
    }
}

static void
bayes_clear(TuttiModel *model)
{
    Bayes *self = (Bayes *)model;

    for (guint f = 0; f < self->n_features; f++)
        g_free(self->evidence[f].cells);
    g_free(self->evidence);
    g_free(self->log_shares);
}

static TuttiModel *
bayes_fit(const TuttiFit *fit, GError **error)
{
    static const TuttiModelClass klass = {bayes_predict, bayes_clear};
    const TuttiDataset *dataset = fit->dataset;
    guint n_classes = tutti_fit_n_outputs(fit);
    double smoothing = tutti_fit_number(fit, "smoothing"), n_cell_rows = 0;
    Bayes *self;

    for (guint f = 0; f < dataset->n_features; f++)
        n_cell_rows += MAX(dataset->features[f].n_levels, 3);
    if (!tutti_memory_check(n_cell_rows * n_classes * sizeof(double), error))
        return NULL;

    self = tutti_model_new(sizeof *self, &klass, n_classes);
    self->log_shares = g_new(double, n_classes);
    tutti_fit_baseline(fit, self->log_shares);
    for (guint k = 0; k < n_classes; k++)
        self->log_shares[k] = log(self->log_shares[k]);
    self->n_features = dataset->n_features;
    self->evidence = g_new0(Evidence, self->n_features);

#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(tutti_run_threads(fit->run)) if (fit->rows.n > 4 * BLOCK_ROWS)
    for (guint f = 0; f < self->n_features; f++) {
        if (!tutti_run_is_cancelled(fit->run))
            fit_feature(&self->evidence[f], fit, &dataset->features[f], smoothing);
    }
    return &self->model;
}

const TuttiLearner tutti_learner_bayes = {
    .id = "bayes",
    .title = N_("Naive Bayes"),
    .help = N_("Lets each feature speak for the classes on its own, and multiplies what they say."),
    .only_for = TUTTI_TASK_CLASSIFICATION,
    .params =
        (const TuttiParam[]){
            {"smoothing", N_("Smoothing"),
             N_("Added to every count, so that a rare category never rules a class out."),
             TUTTI_PARAM_REAL, "1", .min = 0.001, .max = 1000},
            {NULL},
        },
    .fit = bayes_fit,
};
