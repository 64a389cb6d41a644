/* Newton's method for a loss that depends on one blended number a row: the error for the MAE, and
 * the probability of the true class for the log loss. Both are convex in the weights. */
#include "engine/combine/blend/blend.h"
#include "engine/metrics/gram.h"

#include <math.h>

#define BLOCK_ROWS 512
#define MOST_ROUNDS 100
#define MOST_HALVINGS 30
#define CLOSE_ENOUGH 1e-8

/* The corner of the absolute error is rounded over this share of the typical error. */
#define CORNER_SHARE 0.01
#define LEAST_PROBABILITY 1e-10

/* The curvature sets only the pace, not the end, so beyond this much work a sample gives it. */
#define HESSIAN_WORK 2e7
#define LEAST_HESSIAN_ROWS_PER_VOTER 200

typedef struct {
    const double *columns; /* For each voter, its number on every row, fold by fold. */
    gsize n_rows;
    guint n_voters;
    gsize gap_start, gap_end; /* The rows that this fit may not learn from. */
    gboolean absolute;
    double corner;
    const TuttiRun *run;

    gsize stride, n_sampled;
    guint32 *sampled;
    double *root_curvatures; /* For each sampled row, where the loss was last evaluated. */
} Problem;

/* Replaces each blended number by the loss's slope there, and returns the summed loss. */
static double
take_slopes(const Problem *self, double *blended, double *root_curvatures, guint count)
{
    double loss = 0;

    for (guint i = 0; i < count && self->absolute; i++) {
        double size = sqrt(blended[i] * blended[i] + self->corner * self->corner);

        loss += size;
        blended[i] /= size;
        root_curvatures[i] = self->corner / (size * sqrt(size));
    }
    for (guint i = 0; i < count && !self->absolute; i++) {
        loss -= log(blended[i] + LEAST_PROBABILITY);
        root_curvatures[i] = 1 / (blended[i] + LEAST_PROBABILITY);
        blended[i] = -root_curvatures[i];
    }
    return loss;
}

static double
evaluate_rows(Problem *self, const double *weights, gsize start, gsize end, double *gradient)
{
    double loss = 0;

    for (; start < end && !tutti_run_is_cancelled(self->run); start += BLOCK_ROWS) {
        guint count = MIN(BLOCK_ROWS, end - start);
        double blended[BLOCK_ROWS] = {0}, root_curvatures[BLOCK_ROWS];

        for (guint voter = 0; voter < self->n_voters; voter++) {
            const double *column = self->columns + voter * self->n_rows + start;
            double weight = weights[voter];

            for (guint i = 0; i < count; i++)
                blended[i] += weight * column[i];
        }
        loss += take_slopes(self, blended, root_curvatures, count);
        for (guint voter = 0; voter < self->n_voters; voter++)
            gradient[voter] +=
                tutti_dot(self->columns + voter * self->n_rows + start, blended, count);
        for (gsize i = (self->stride - start % self->stride) % self->stride; i < count;
             i += self->stride) {
            self->sampled[self->n_sampled] = start + i;
            self->root_curvatures[self->n_sampled++] = root_curvatures[i] * sqrt(self->stride);
        }
    }
    return loss;
}

static double
evaluate(Problem *self, const double *weights, double *gradient)
{
    double loss;

    memset(gradient, 0, self->n_voters * sizeof *gradient);
    self->n_sampled = 0;
    loss = evaluate_rows(self, weights, 0, self->gap_start, gradient);
    return loss + evaluate_rows(self, weights, self->gap_end, self->n_rows, gradient);
}

static void
fill_curved(gconstpointer data, guint voter, gsize start, guint count, double *values)
{
    const Problem *self = data;
    const double *column = self->columns + voter * self->n_rows;

    for (guint i = 0; i < count; i++)
        values[i] = column[self->sampled[start + i]] * self->root_curvatures[start + i];
}

/* Moves towards the minimum of the local quadratic, as far as the loss really falls. FALSE once
 * there is nothing more to gain. */
static gboolean
take_step(Problem *self, double *weights, double *gradient, double *loss)
{
    g_autofree double *hessian =
        tutti_gram_new(fill_curved, self, self->n_voters, self->n_sampled, self->run);
    g_autofree double *trial = g_memdup2(weights, self->n_voters * sizeof *weights);

    if (tutti_simplex_minimize(hessian, gradient, trial, self->n_voters) <=
        CLOSE_ENOUGH * fabs(*loss))
        return FALSE;
    for (int halving = 0; halving < MOST_HALVINGS; halving++) {
        double trial_loss = evaluate(self, trial, gradient);

        if (trial_loss < *loss) {
            memcpy(weights, trial, self->n_voters * sizeof *weights);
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
    g_autofree guint32 *sampled = g_new(guint32, problem.n_rows / problem.stride + 1);
    g_autofree double *root_curvatures = g_new(double, problem.n_rows / problem.stride + 1);
    double loss;

    problem.sampled = sampled;
    problem.root_curvatures = root_curvatures;
    if (problem.absolute) {
        problem.corner = CORNER_SHARE * evaluate(&problem, weights, gradient) /
                         (problem.n_rows - (problem.gap_end - problem.gap_start));
        if (!(problem.corner > 0))
            return;
    }
    loss = evaluate(&problem, weights, gradient);
    for (int round = 0; round < MOST_ROUNDS && take_step(&problem, weights, gradient, &loss);)
        round++;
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
