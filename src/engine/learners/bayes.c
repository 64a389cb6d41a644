/* Naive Bayes. A class's score is the log of its share plus, for each feature, the log of how
 * likely the row's value is in that class. Numbers follow a normal curve; categories and numbers
 * with only two values are counted. A missing or unseen value says nothing, and is skipped. */
#include "engine/learners/builtin.h"

#include "engine/base/memory.h"
#include "engine/learners/bayes-model.h"
#include "engine/learners/encoder.h"
#include "engine/learners/recipe.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* As a share of the feature's own variance, so that its unit does not matter. */
#define VARIANCE_FLOOR 1e-9

#define MOST_ROWS_ALONE 1024

static void
fit_counted(TuttiEvidence *self, const TuttiFit *fit, const TuttiFeature *feature, double smoothing)
{
    const TuttiTarget *target = fit->dataset->target;
    gsize n_classes = target->n_classes, n_seen = 0;
    gsize n_levels = feature->codes != NULL ? feature->n_levels : 2;
    g_autofree double *totals = g_new0(double, n_classes);
    g_autofree gboolean *seen = g_new0(gboolean, n_levels);

    self->kind = TUTTI_EVIDENCE_COUNTED;
    self->n_cell_rows = n_levels;
    self->cells = g_malloc0_n(n_levels, n_classes * sizeof(double));
    for (gsize i = 0; i < fit->rows.n; i++) {
        gsize row = tutti_rows_at(fit->rows, i);
        gint32 level = tutti_evidence_level(self, feature, row);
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
fit_normal(TuttiEvidence *self, const TuttiFit *fit, const double *numbers,
           TuttiWeightedMoments whole)
{
    const TuttiTarget *target = fit->dataset->target;
    gsize n_classes = target->n_classes;
    g_autofree double *totals = g_new0(double, n_classes);
    double *means = g_malloc0_n(n_classes, 3 * sizeof(double));
    double *squares = means + n_classes, *logs = squares + n_classes;

    self->kind = TUTTI_EVIDENCE_NORMAL;
    self->n_cell_rows = 3;
    self->cells = means;
    for (gsize i = 0; i < fit->rows.n; i++) {
        gsize row = tutti_rows_at(fit->rows, i), k = target->classes[row];
        double weight = tutti_fit_weight(fit, i);
        double gap = numbers[row] * whole.per_unit - whole.mean * whole.per_unit;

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

        means[k] = whole.mean + shift / whole.per_unit;
        squares[k] = tutti_moments_scale(&whole, variance + VARIANCE_FLOOR * whole.variance);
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
fit_feature(TuttiEvidence *self, const TuttiFit *fit, const TuttiFeature *feature, double smoothing)
{
    if (feature->numbers != NULL) {
        TuttiWeightedMoments spread = tutti_fit_moments(fit, feature->numbers);

        if (!isnormal(VARIANCE_FLOOR * spread.variance))
            return;
        if (!has_two_values(fit, feature->numbers, spread)) {
            fit_normal(self, fit, feature->numbers, spread);
            return;
        }
        self->middle = spread.min / 2 + spread.max / 2;
    }
    fit_counted(self, fit, feature, smoothing);
}

static TuttiModel *
bayes_fit(const TuttiFit *fit, GError **error)
{
    const TuttiDataset *dataset = fit->dataset;
    guint n_classes = tutti_fit_n_outputs(fit);
    double smoothing = tutti_fit_number(fit, "smoothing"), n_cell_rows = 0;
    TuttiBayes *self;

    for (guint f = 0; f < dataset->n_features; f++)
        n_cell_rows += MAX(dataset->features[f].n_levels, 3);
    if (!tutti_memory_check(n_cell_rows * n_classes * sizeof(double), error))
        return NULL;

    self = tutti_model_new(sizeof *self, &tutti_bayes_class, n_classes);
    self->log_shares = g_new(double, n_classes);
    tutti_fit_baseline(fit, self->log_shares);
    for (guint k = 0; k < n_classes; k++)
        self->log_shares[k] = log(self->log_shares[k]);
    self->n_features = dataset->n_features;
    self->evidence = g_new0(TuttiEvidence, self->n_features);

#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(tutti_run_threads(fit->run)) if (fit->rows.n > MOST_ROWS_ALONE)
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
             TUTTI_PARAM_REAL, "1", .min = 0.001, .max = 1000, .tuned = {0.01, 100}},
            {NULL},
        },
    .fit = bayes_fit,
};
