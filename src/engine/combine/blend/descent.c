/* A quasi-Newton method for a loss that depends on one blended number a row: the error for the MAE,
 * and the probability of the true class for the log loss. Both are convex in the weights. The
 * Hessian is estimated from a sample and corrected by BFGS, so a step's work is linear in the
 * voters. */
#include "engine/combine/blend/blend.h"
#include "engine/metrics/gram.h"

#include <math.h>

#define BLOCK_ROWS 512
#define MOST_ROUNDS 200
#define MOST_HALVINGS 30
#define CLOSE_ENOUGH 1e-8
/* A fall by this share of the loss calls for a new estimate of the Hessian. */
#define STALE_AFTER 1e-3

/* The corner of the absolute error is rounded over this share of the typical error. */
#define CORNER_SHARE 0.01
#define LEAST_PROBABILITY 1e-10

/* The curvature sets only the pace, not the end, so beyond this much work a sample gives it. */
#define HESSIAN_WORK 2e6
#define LEAST_HESSIAN_ROWS_PER_VOTER 20

typedef struct {
    const double *columns; /* For each voter, its number on every row, fold by fold. */
    gsize n_rows;
    guint n_voters;
    gsize gap_start, gap_end; /* The rows that this fit may not learn from. */
    gboolean absolute;
    double corner;
    const TuttiRun *run;

    gsize stride;
    double *root_curvatures; /* For every `stride`th of its rows. */
} Problem;

static gsize
count_rows(const Problem *self)
{
    return self->n_rows - (self->gap_end - self->gap_start);
}

/* Replaces each blended number by the loss's slope there, and returns the summed loss. */
static double
take_slopes(const Problem *self, double *blended, guint count)
{
    double loss = 0;

    for (guint i = 0; i < count && self->absolute; i++) {
        double size = sqrt(blended[i] * blended[i] + self->corner * self->corner);

        loss += size;
        blended[i] /= size;
    }
    for (guint i = 0; i < count && !self->absolute; i++) {
        loss -= log(blended[i] + LEAST_PROBABILITY);
        blended[i] = -1 / (blended[i] + LEAST_PROBABILITY);
    }
    return loss;
}

static double
evaluate_rows(const Problem *self, const double *weights, gsize start, gsize end, double *gradient)
{
    double loss = 0;

    for (; start < end && !tutti_run_is_cancelled(self->run); start += BLOCK_ROWS) {
        guint count = MIN(BLOCK_ROWS, end - start);
        double blended[BLOCK_ROWS] = {0};

        for (guint voter = 0; voter < self->n_voters; voter++) {
            const double *column = self->columns + voter * self->n_rows + start;
            double weight = weights[voter];

            for (guint i = 0; weight > 0 && i < count; i++)
                blended[i] += weight * column[i];
        }
        loss += take_slopes(self, blended, count);
        for (guint voter = 0; voter < self->n_voters; voter++)
            gradient[voter] +=
                tutti_dot(self->columns + voter * self->n_rows + start, blended, count);
    }
    return loss;
}

static double
evaluate(const Problem *self, const double *weights, double *gradient)
{
    double loss;

    memset(gradient, 0, self->n_voters * sizeof *gradient);
    loss = evaluate_rows(self, weights, 0, self->gap_start, gradient);
    return loss + evaluate_rows(self, weights, self->gap_end, self->n_rows, gradient);
}

static double
get_sampled(const Problem *self, guint voter, gsize item)
{
    gsize row = item * self->stride;

    return self->columns[voter * self->n_rows + row +
                         (row >= self->gap_start ? self->gap_end - self->gap_start : 0)];
}

static void
fill_curved(gconstpointer data, guint voter, gsize start, guint count, double *values)
{
    const Problem *self = data;

    for (guint i = 0; i < count; i++)
        values[i] = get_sampled(self, voter, start + i) * self->root_curvatures[start + i];
}

/* The absolute error curves on too few rows to sample. Its stand-in is the quadratic that touches
 * it at each row's error, or at the typical one where that is larger. */
static double *
estimate_hessian(Problem *self, const double *weights)
{
    gsize n_sampled = (count_rows(self) + self->stride - 1) / self->stride;
    g_autofree double *roots = self->root_curvatures = g_new(double, n_sampled);

    for (gsize i = 0; i < n_sampled; i++) {
        double blended = 0;

        for (guint voter = 0; voter < self->n_voters; voter++)
            blended += weights[voter] * get_sampled(self, voter, i);
        roots[i] = sqrt(self->stride) /
                   (self->absolute ? sqrt(fmax(fabs(blended), self->corner / CORNER_SHARE))
                                   : blended + LEAST_PROBABILITY);
    }
    return tutti_gram_new(fill_curved, self, self->n_voters, n_sampled, self->run);
}

/* Makes the Hessian agree with the `change` of the gradient that a `move` brought. */
static void
correct_hessian(double *hessian, const double *move, const double *change, gsize size)
{
    g_autofree double *foreseen = g_new(double, size);
    double seen = tutti_dot(move, change, size), expected;

    for (gsize i = 0; i < size; i++)
        foreseen[i] = tutti_dot(hessian + i * size, move, size);
    expected = tutti_dot(move, foreseen, size);
    for (gsize i = 0; seen > 0 && expected > 0 && i < size; i++)
        for (gsize j = 0; j < size; j++)
            hessian[i * size + j] +=
                change[i] * change[j] / seen - foreseen[i] * foreseen[j] / expected;
}

/* Moves towards the minimum of the local quadratic, as far as the loss really falls. FALSE once
 * there is nothing more to gain. */
static gboolean
take_step(const Problem *self, double *hessian, double *weights, double *gradient, double *loss)
{
    gsize size = self->n_voters * sizeof *weights;
    g_autofree double *trial = g_memdup2(weights, size), *slopes = g_memdup2(gradient, size);

    if (tutti_simplex_minimize(hessian, slopes, trial, self->n_voters, CLOSE_ENOUGH) <=
        CLOSE_ENOUGH * fabs(*loss))
        return FALSE;
    for (int halving = 0; halving < MOST_HALVINGS; halving++) {
        double trial_loss = evaluate(self, trial, slopes);

        if (trial_loss < *loss) {
            for (guint voter = 0; voter < self->n_voters; voter++) {
                weights[voter] = trial[voter] - weights[voter];
                gradient[voter] = slopes[voter] - gradient[voter];
            }
            correct_hessian(hessian, weights, gradient, self->n_voters);
            memcpy(weights, trial, size);
            memcpy(gradient, slopes, size);
            *loss = trial_loss;
            return !tutti_run_is_cancelled(self->run);
        }
        for (guint voter = 0; voter < self->n_voters; voter++)
            trial[voter] = (trial[voter] + weights[voter]) / 2;
    }
    return FALSE;
}

static void
descend(Problem problem, double *weights)
{
    g_autofree double *gradient = g_new(double, problem.n_voters);
    double loss, before = INFINITY;

    if (problem.absolute) {
        problem.corner =
            CORNER_SHARE * evaluate(&problem, weights, gradient) / count_rows(&problem);
        if (!(problem.corner > 0))
            return;
    }
    loss = evaluate(&problem, weights, gradient);
    /* A start that is sure and wrong on some row curves far more than the end does. */
    for (int round = 0; round < MOST_ROUNDS && before - loss > STALE_AFTER * fabs(loss);) {
        g_autofree double *hessian = estimate_hessian(&problem, weights);

        before = loss;
        while (round++ < MOST_ROUNDS && take_step(&problem, hessian, weights, gradient, &loss))
            continue;
    }
}

static double *
gather_columns(const TuttiFitting *fitting, const guint32 *rows, const TuttiRun *run)
{
    const TuttiTarget *target = fitting->target;
    double *columns = g_new(double, fitting->voters.n_voters * target->n_rows);
    int n_threads = tutti_run_threads_for(run, target->n_rows * fitting->voters.n_voters);

#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (guint voter = 0; voter < fitting->voters.n_voters; voter++) {
        const TuttiPredictions *given = fitting->voters.of[voter];
        double *column = columns + voter * target->n_rows;

        if (tutti_run_is_cancelled(run))
            continue;
        for (gsize i = 0; i < target->n_rows; i++)
            column[i] =
                target->task == TUTTI_TASK_REGRESSION
                    ? given->values[rows[i]] - target->values[rows[i]]
                    : tutti_predictions_probability(given, rows[i], target->classes[rows[i]]);
    }
    return columns;
}

void
tutti_blend_descend(const TuttiFitting *fitting, double *weights, const TuttiRun *run)
{
    const TuttiFolds *folds = fitting->folds;
    guint n_voters = fitting->voters.n_voters;
    gsize hessian_rows =
        MAX(HESSIAN_WORK / n_voters / n_voters, LEAST_HESSIAN_ROWS_PER_VOTER * n_voters);
    g_auto(TuttiFoldRows) order = tutti_fold_rows(folds);
    g_autofree double *columns = gather_columns(fitting, order.rows, run);
    int n_threads = tutti_run_threads_for(run, folds->n_rows * n_voters * n_voters);

#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (guint set = 0; set <= folds->n_folds; set++) {
        Problem problem = {
            .columns = columns,
            .n_rows = folds->n_rows,
            .n_voters = n_voters,
            .gap_start = order.starts[set],
            .gap_end = order.starts[folds->ordered ? folds->n_folds : MIN(set + 1, folds->n_folds)],
            .absolute = fitting->metric == TUTTI_METRIC_MAE,
            .run = run,
            .stride = MAX(folds->n_rows / hessian_rows, 1),
        };

        if (tutti_weights_are_usable(weights + set * n_voters, n_voters))
            descend(problem, weights + set * n_voters);
    }
}
