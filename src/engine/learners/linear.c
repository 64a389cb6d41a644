/* Ridge and logistic regression. Both minimise the rows' weighted loss plus ½ × l2 × the squared
 * coefficients, by L-BFGS with the features' Gram matrix as preconditioner. That solves ridge in
 * one step, and spares logistic regression the slow progress that correlated features cause. */
#include "engine/learners/builtin.h"

#include "engine/base/machine.h"
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/learners/hessian.h"
#include "engine/learners/lbfgs.h"
#include "engine/learners/linear-model.h"
#include "engine/learners/linear-terms.h"
#include "engine/learners/recipe.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* For each unit of weight. */
#define TOLERANCE 1e-8

/* So few that a product of as many sums over 1,000 classes stays finite. */
#define BLOCK_ROWS 64

/* Within these, a Hessian for each class costs less than the steps that it saves. */
#define MOST_REFRESHED_SCORES 2e7
#define MOST_REFRESHED_TERMS 100
#define LEAST_CURVATURE 1e-6

typedef struct {
    const TuttiLinear *model;
    const TuttiFit *fit;
    TuttiEncodedRows points;
    GPtrArray *hessians;   /* One for all the scores, or one for each. */
    guint *place_of_class; /* Among the present ones. */
    double penalty;
    guint n_parts;
    double *part_sums; /* For each part of the rows, its gradient and then its loss. */
} Problem;

/* These two turn the scores of `n` rows into the loss's slope along each, and give the loss. */
static double
measure_squares(const Problem *self, gsize start, gsize n, double *scores)
{
    const double *values = self->fit->dataset->target->values;
    double loss = 0;

    for (gsize i = 0; i < n; i++) {
        double value = values[tutti_rows_at(self->fit->rows, start + i)];
        double weight = tutti_fit_weight(self->fit, start + i);
        double gap = weight > 0 ? scores[i] - (value - self->model->outcomes.mean) /
                                                  self->model->outcomes.scale
                                : 0;

        scores[i] = weight * gap;
        loss += scores[i] * gap / 2;
    }
    return loss;
}

static double
measure_log_loss(const Problem *self, gsize start, gsize n, double *scores)
{
    const gint32 *classes = self->fit->dataset->target->classes;
    guint n_present = self->model->outcomes.n_present;
    double loss = 0, product = 1; /* One logarithm serves all the rows of weight 1. */

    for (gsize i = start; i < start + n; i++, scores += n_present) {
        double weight = tutti_fit_weight(self->fit, i), top;
        guint truth =
            weight > 0 ? self->place_of_class[classes[tutti_rows_at(self->fit->rows, i)]] : 0;
        double own = scores[truth], total = tutti_softmax_and_sum(scores, n_present, &top);

        loss += weight * (top - own);
        scores[truth] -= 1;
        if (weight == 1) {
            product *= total;
            continue;
        }
        loss += weight * log(total);
        for (guint k = 0; k < n_present; k++)
            scores[k] *= weight;
    }
    return loss + log(product);
}

static void
sum_part(const Problem *self, guint part, const double *coefficients, double *sums)
{
    const TuttiLinear *model = self->model;
    const TuttiFit *fit = self->fit;
    gsize size = (gsize)model->n_terms * model->n_scores, stride = model->n_fixed + model->n_scores;
    gsize end = tutti_part_begin(fit->rows.n, self->n_parts, part + 1);
    g_autofree double *scores = g_new(double, stride *BLOCK_ROWS);
    g_autofree double *gradient = g_new0(double, size);
    double loss = 0;

    for (gsize start = tutti_part_begin(fit->rows.n, self->n_parts, part);
         start < end && !tutti_run_is_cancelled(fit->run); start += BLOCK_ROWS) {
        TuttiEncodedRows points = tutti_encoded_rows_from(&self->points, model->encoder, start);
        gsize n = MIN(end - start, BLOCK_ROWS);

        tutti_linear_score(model, coefficients, points, n, scores);
        loss += model->outcomes.present == NULL ? measure_squares(self, start, n, scores)
                                                : measure_log_loss(self, start, n, scores);
        for (gsize s = 0; s < model->n_scores; s++)
            tutti_terms_add(model->encoder, gradient + s * model->n_terms, points, n,
                            scores + model->n_fixed + s, stride);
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

/* Adding the same to every class changes no probability. */
static void
centre_classes(const TuttiLinear *model, double *vector)
{
    for (gsize term = 0; term < model->n_terms; term++) {
        double mean = 0;

        for (gsize s = 0; s < model->n_scores; s++)
            mean += vector[s * model->n_terms + term] / model->n_scores;
        for (gsize s = 0; s < model->n_scores; s++)
            vector[s * model->n_terms + term] -= mean;
    }
}

static void
precondition(double *vector, gpointer data)
{
    const Problem *self = data;

    if (self->hessians->len == 1) {
        tutti_hessian_solve(self->hessians->pdata[0], vector, self->model->n_scores);
        return;
    }
    centre_classes(self->model, vector);
    for (gsize s = 0; s < self->hessians->len; s++)
        tutti_hessian_solve(self->hessians->pdata[s], vector + s * self->model->n_terms, 1);
    centre_classes(self->model, vector);
}

/* Once many classes draw apart, the loss curves for each only on the few rows near it. */
static void
refresh_by_class(const double *coefficients, gpointer data)
{
    const Problem *self = data;
    gsize n_rows = self->fit->rows.n, n_scores = self->model->n_scores;
    g_autofree double *scores = g_new(double, n_rows *n_scores), *weights = g_new(double, n_rows);
    TuttiFit curved = *self->fit;

    tutti_linear_score(self->model, coefficients, self->points, n_rows, scores);
    for (gsize i = 0; i < n_rows; i++)
        tutti_softmax(scores + i * n_scores, n_scores);
    curved.weights = weights;
    g_ptr_array_set_size(self->hessians, 0);
    for (gsize s = 0; s < n_scores; s++) {
        for (gsize i = 0; i < n_rows; i++) {
            double probability = scores[i * n_scores + s];

            weights[i] = tutti_fit_weight(self->fit, i) *
                         (probability * (1 - probability) + LEAST_CURVATURE);
        }
        g_ptr_array_add(self->hessians, tutti_hessian_new(&curved, self->model->encoder,
                                                          &self->points, 1, self->penalty));
    }
}

/* Sets the outcomes, and gives the loss's curvature where every row is predicted by the baseline.
 */
static double
describe_target(TuttiLinear *self, const TuttiFit *fit, guint *place_of_class)
{
    const TuttiTarget *target = fit->dataset->target;
    g_autofree double *shares = g_new(double, self->model.n_outputs);
    double impurity = 0;

    if (target->n_classes == 0) {
        self->outcomes = tutti_outcomes_of_numbers(fit);
        return 1;
    }
    self->outcomes = tutti_outcomes_of_classes(fit, place_of_class, shares);
    for (guint k = 0; k < self->outcomes.n_present; k++)
        impurity += shares[k] * (1 - shares[k]);
    return impurity > 0 ? impurity / self->outcomes.n_present : 1;
}

static gboolean
solve(TuttiLinear *self, const TuttiFit *fit, GError **error)
{
    g_autofree guint *place_of_class = g_new(guint, self->model.n_outputs);
    double curvature = describe_target(self, fit, place_of_class), total_weight = 0;
    gsize size = tutti_linear_lay_out(self);
    Problem problem = {self, fit, .place_of_class = place_of_class,
                       .penalty = tutti_fit_number(fit, "l2"),
                       .n_parts = tutti_count_parts(fit->rows.n)};
    g_auto(TuttiEncodedRows) points = {0};
    g_autoptr(GPtrArray) hessians =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_hessian_free);
    double n_refreshed = (double)fit->rows.n * self->n_scores;
    gboolean refreshes = self->n_scores > 1 && self->n_terms <= MOST_REFRESHED_TERMS &&
                         n_refreshed <= MOST_REFRESHED_SCORES;
    g_autofree double *part_sums = NULL;

    if (!tutti_encoder_apply(self->encoder, fit->dataset, fit->rows, fit->run, &points, error) ||
        !tutti_memory_check(8.0 * size * (TUTTI_LBFGS_ARRAYS + 2 * problem.n_parts) +
                                8 * n_refreshed * refreshes,
                            error))
        return FALSE;
    for (gsize i = 0; i < fit->rows.n; i++)
        total_weight += tutti_fit_weight(fit, i);

    self->coefficients = g_new0(double, size);
    problem.points = points;
    problem.hessians = hessians;
    g_ptr_array_add(hessians,
                    tutti_hessian_new(fit, self->encoder, &points, curvature, problem.penalty));
    problem.part_sums = part_sums = g_malloc_n(size + 1, problem.n_parts * sizeof(double));
    if (!tutti_lbfgs_minimize(&(TuttiObjective){size, evaluate, precondition, &problem,
                                                TOLERANCE * total_weight,
                                                refreshes ? refresh_by_class : NULL},
                              self->coefficients, fit->run))
        tutti_note(self->model.notes, "not-converged", NULL);
    return TRUE;
}

static TuttiModel *
linear_fit(const TuttiFit *fit, GError **error)
{
    TuttiLinear *self =
        tutti_model_new(sizeof *self, &tutti_linear_class, tutti_fit_n_outputs(fit));
    g_autoptr(TuttiModel) model = &self->model;

    self->encoder = tutti_encoder_new(fit);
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
             TUTTI_PARAM_REAL, "1", .min = 0, .max = 1e6, .tuned = {0.0001, 3000}},
            {NULL},
        },
    .fit = linear_fit,
};
