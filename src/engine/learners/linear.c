/* Ridge and logistic regression. Both minimise the rows' weighted loss plus ½ × l2 × the squared
 * coefficients, by L-BFGS with the features' Gram matrix as preconditioner. That solves ridge in
 * one step, and spares logistic regression the slow progress that correlated features cause. */
#include "engine/learners/builtin.h"

#include "engine/base/error.h"
#include "engine/base/memory.h"
#include "engine/learners/hessian.h"
#include "engine/learners/lbfgs.h"
#include "engine/learners/recipe.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* For each unit of weight. */
#define TOLERANCE 1e-8

#define BLOCK_ROWS 256

typedef struct {
    TuttiModel model;
    TuttiEncoder *encoder;
    guint n_terms;
    /* One score for a number. For classes, one for each that occurred in training, but where only
     * two did, the first stays at 0. */
    guint n_scores, n_fixed;
    guint n_present;
    guint *present;       /* The classes that occurred. */
    double *coefficients; /* `n_terms` for each score. */
    double mean, scale;   /* Of a numeric target. */
} Linear;

typedef struct {
    const Linear *model;
    const TuttiFit *fit;
    TuttiPoints points;
    TuttiHessian *hessian;
    guint *place_of_class; /* Among the present ones. */
    double penalty;
    guint n_parts;
    double *part_sums; /* For each part of the rows, its gradient and then its loss. */
} Problem;

/* Writes the fixed score, if there is one, and then the fitted ones. */
static void
score_point(const Linear *self, const double *coefficients, const float *numbers,
            const gint32 *slots, double *scores)
{
    guint n_numbers = self->encoder->n_numbers, n_groups = self->encoder->n_groups;

    scores[0] = 0;
    for (gsize s = 0; s < self->n_scores; s++) {
        const double *terms = coefficients + s * self->n_terms + 1;
        double sum = terms[-1];

#pragma omp simd reduction(+ : sum)
        for (guint j = 0; j < n_numbers; j++)
            sum += terms[j] * numbers[j];
        for (guint g = 0; g < n_groups; g++)
            sum += slots[g] >= 0 ? terms[n_numbers + slots[g]] : 0;
        scores[self->n_fixed + s] = sum;
    }
}

/* Turns a row's scores into the loss's slope along each, and gives the loss. */
static double
measure_loss(const Problem *self, gsize row, double *scores)
{
    const TuttiTarget *target = self->fit->dataset->target;
    guint truth;
    double loss;

    if (target->n_classes == 0) {
        *scores -= (target->values[row] - self->model->mean) / self->model->scale;
        return *scores * *scores / 2;
    }
    truth = self->place_of_class[target->classes[row]];
    loss = -scores[truth];
    loss += tutti_softmax(scores, self->model->n_present);
    scores[truth] -= 1;
    return loss;
}

static void
add_gradient(const Linear *model, double *restrict terms, double slope,
             const float *restrict numbers, const gint32 *slots)
{
    guint n_numbers = model->encoder->n_numbers;

    terms[0] += slope;
    for (gsize j = 0; j < n_numbers; j++)
        terms[1 + j] += slope * numbers[j];
    for (guint g = 0; g < model->encoder->n_groups; g++) {
        if (slots[g] >= 0)
            terms[1 + n_numbers + slots[g]] += slope;
    }
}

static void
sum_part(const Problem *self, guint part, const double *coefficients, double *sums)
{
    const Linear *model = self->model;
    const TuttiFit *fit = self->fit;
    gsize size = (gsize)model->n_terms * model->n_scores;
    gsize end = fit->rows.n * (part + 1) / self->n_parts;
    g_autofree double *scores = g_new0(double, model->n_fixed + model->n_scores);
    g_autofree double *gradient = g_new0(double, size);
    double loss = 0;

    for (gsize i = fit->rows.n * part / self->n_parts; i < end; i++) {
        const float *numbers = self->points.numbers + i * model->encoder->n_numbers;
        const gint32 *slots = self->points.slots + i * model->encoder->n_groups;
        double weight = tutti_fit_weight(fit, i);

        if (i % BLOCK_ROWS == 0 && tutti_run_is_cancelled(fit->run))
            break;
        if (weight == 0)
            continue;
        score_point(model, coefficients, numbers, slots, scores);
        loss += weight * measure_loss(self, tutti_rows_at(fit->rows, i), scores);
        for (gsize s = 0; s < model->n_scores; s++)
            add_gradient(model, gradient + s * model->n_terms, weight * scores[model->n_fixed + s],
                         numbers, slots);
    }
    memcpy(sums, gradient, size * sizeof *sums);
    sums[size] = loss;
}

static double
evaluate(const double *coefficients, double *gradient, gpointer data)
{
    const Problem *self = data;
    gsize size = (gsize)self->model->n_terms * self->model->n_scores;
    double loss = 0;

#pragma omp parallel for num_threads(tutti_run_threads(self->fit->run)) if (self->n_parts > 1)
    for (guint part = 0; part < self->n_parts; part++)
        sum_part(self, part, coefficients, self->part_sums + part * (size + 1));

    for (gsize i = 0; i < size; i++) {
        gboolean is_intercept = i % self->model->n_terms == 0;

        gradient[i] = is_intercept ? 0 : self->penalty * coefficients[i];
        loss += gradient[i] * coefficients[i] / 2;
    }
    for (guint part = 0; part < self->n_parts; part++) {
        const double *sums = self->part_sums + part * (size + 1);

        for (gsize i = 0; i < size; i++)
            gradient[i] += sums[i];
        loss += sums[size];
    }
    return loss;
}

static void
precondition(double *vector, gpointer data)
{
    const Problem *self = data;

    tutti_hessian_solve(self->hessian, vector, self->model->n_scores);
}

static void
linear_predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
               const TuttiRun *run)
{
    const Linear *self = (const Linear *)model;

#pragma omp parallel for num_threads(tutti_run_threads(run)) if (rows.n > 4 * BLOCK_ROWS)
    for (gsize start = 0; start < rows.n; start += BLOCK_ROWS) {
        gsize end = tutti_run_is_cancelled(run) ? start : MIN(start + BLOCK_ROWS, rows.n);
        g_autofree float *numbers = g_new0(float, self->encoder->n_numbers);
        g_autofree gint32 *slots = g_new0(gint32, self->encoder->n_groups);
        g_autofree double *scores = g_new0(double, self->n_fixed + self->n_scores);

        for (gsize i = start; i < end; i++) {
            double *prediction = out + i * model->n_outputs;

            tutti_encoder_write(self->encoder, dataset, tutti_rows_at(rows, i), numbers, slots);
            score_point(self, self->coefficients, numbers, slots, scores);
            if (self->present == NULL) {
                *prediction = self->mean + self->scale * *scores;
                continue;
            }
            tutti_softmax(scores, self->n_present);
            memset(prediction, 0, model->n_outputs * sizeof *prediction);
            for (guint k = 0; k < self->n_present; k++)
                prediction[self->present[k]] = scores[k];
        }
    }
}

static void
linear_clear(TuttiModel *model)
{
    Linear *self = (Linear *)model;

    tutti_encoder_free(self->encoder);
    g_free(self->present);
    g_free(self->coefficients);
}

/* Sets up the scores, and gives the loss's curvature where every row is predicted by the baseline.
 */
static double
describe_target(Linear *self, const TuttiFit *fit, guint *place_of_class)
{
    const TuttiTarget *target = fit->dataset->target;
    g_autofree double *shares = g_new(double, self->model.n_outputs);
    double impurity = 0;

    if (target->n_classes == 0) {
        TuttiSpread spread = tutti_fit_spread(fit, target->values);

        self->n_scores = 1;
        self->mean = spread.mean;
        self->scale = spread.variance > 0 ? sqrt(spread.variance) : 1;
        return 1;
    }
    tutti_fit_baseline(fit, shares);
    self->present = g_new(guint, target->n_classes);
    for (guint k = 0; k < target->n_classes; k++) {
        place_of_class[k] = self->n_present;
        if (shares[k] > 0)
            self->present[self->n_present++] = k;
        impurity += shares[k] * (1 - shares[k]);
    }
    self->n_fixed = self->n_present == 2;
    self->n_scores = self->n_present - self->n_fixed;
    return impurity > 0 ? impurity / self->n_present : 1;
}

static gboolean
solve(Linear *self, const TuttiFit *fit, GError **error)
{
    g_autofree guint *place_of_class = g_new(guint, self->model.n_outputs);
    double curvature = describe_target(self, fit, place_of_class), total_weight = 0;
    gsize size = (gsize)self->n_terms * self->n_scores;
    Problem problem = {self, fit, .place_of_class = place_of_class,
                       .penalty = tutti_fit_number(fit, "l2"),
                       .n_parts = tutti_count_parts(fit->rows.n)};
    g_auto(TuttiPoints) points = {0};
    g_autoptr(TuttiHessian) hessian = NULL;
    g_autofree double *part_sums = NULL;

    if (!tutti_encoder_apply(self->encoder, fit->dataset, fit->rows, fit->run, &points, error) ||
        !tutti_memory_check(8.0 * size * (TUTTI_LBFGS_ARRAYS + 2 * problem.n_parts), error))
        return FALSE;
    for (gsize i = 0; i < fit->rows.n; i++)
        total_weight += tutti_fit_weight(fit, i);

    self->coefficients = g_new0(double, size);
    problem.points = points;
    problem.hessian = hessian =
        tutti_hessian_new(fit, self->encoder, &points, curvature, problem.penalty);
    problem.part_sums = part_sums = g_malloc_n(size + 1, problem.n_parts * sizeof(double));
    if (!tutti_lbfgs_minimize(
            &(TuttiObjective){size, evaluate, precondition, &problem, TOLERANCE * total_weight},
            self->coefficients, fit->run))
        tutti_note(
            self->model.notes,
            _("The fit had not quite settled when it stopped. A larger penalty would help."));
    return TRUE;
}

static TuttiModel *
linear_fit(const TuttiFit *fit, GError **error)
{
    static const TuttiModelClass klass = {linear_predict, linear_clear};
    Linear *self = tutti_model_new(sizeof *self, &klass, tutti_fit_n_outputs(fit));
    g_autoptr(TuttiModel) model = &self->model;

    self->encoder = tutti_encoder_new(fit);
    self->n_terms = 1 + self->encoder->n_numbers + self->encoder->n_slots;
    return solve(self, fit, error) ? g_steal_pointer(&model) : NULL;
}

const TuttiLearner tutti_learner_linear = {
    .id = "linear",
    .title = N_("Linear model"),
    .help = N_("Adds up the features, each times a weight: ridge regression for numbers, logistic "
               "regression for classes."),
    .params =
        (const TuttiParam[]){
            {"l2", N_("L2 penalty"), N_("Larger values pull the weights toward zero."),
             TUTTI_PARAM_REAL, "1", .min = 0, .max = 1e6},
            {NULL},
        },
    .fit = linear_fit,
};
