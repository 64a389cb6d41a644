/* Ridge regression needs only the Gram matrix of the predictions, the truth and a column of ones.
 * So one pass over each fold serves every fit. */
#include "engine/combine/blend/blend.h"
#include "engine/combine/stack/stack.h"
#include "engine/metrics/gram.h"

#include <lapacke.h>
#include <math.h>

/* Keeps the factorisation going where voters repeat each other. */
#define JITTER 1e-12

typedef struct {
    const TuttiFitting *fitting;
    const guint32 *rows;

} Columns;

/* A column is measured from its first value, so that a large mean costs no digits. The truth
 * borrows the tamest voter's: a fit must not depend on a truth that it may not see, even by
 * rounding. */
static double
get_origin(const TuttiVoters *voters, guint column)
{
    double tamest = INFINITY;

    if (column < voters->n_voters)
        return voters->of[column]->values[0];
    for (guint voter = 0; voter < voters->n_voters; voter++)
        if (fabs(voters->of[voter]->values[0]) < fabs(tamest))
            tamest = voters->of[voter]->values[0];
    return tamest;
}

/* The voters, the truth, then the ones. */
static void
fill_column(gconstpointer data, guint column, gsize start, guint count, double *values)
{
    const Columns *self = data;
    const TuttiVoters *voters = &self->fitting->voters;
    const double *given =
        column < voters->n_voters ? voters->of[column]->values : self->fitting->target->values;
    double origin = get_origin(voters, column);

    for (guint i = 0; i < count; i++)
        values[i] = column > voters->n_voters ? 1
                                              : CLAMP(given[self->rows[start + i]] - origin,
                                                      -TUTTI_LARGEST_ERROR, TUTTI_LARGEST_ERROR);
}

static void
solve(const TuttiVoters *voters, const double *gram, double *model)
{
    guint n_voters = voters->n_voters, truth = n_voters, size = n_voters + 2;
    const double *sums = gram + (gsize)(size - 1) * size;
    double n_rows = sums[size - 1], noise = INFINITY, penalty;
    g_autofree double *centred = g_new(double, (gsize)size *size);
    g_autofree double *packed = g_new(double, (gsize)size *size);
    g_autofree double *solution = g_new(double, n_voters);
    double *cell = packed, *intercept = model + n_voters;

    for (guint a = 0; a < size; a++)
        for (guint b = 0; b < size; b++)
            centred[a * size + b] = gram[a * size + b] - sums[a] / n_rows * sums[b];
    /* The best voter's error stands for the noise, which frees the penalty of the target's unit. */
    for (guint a = 0; a < n_voters; a++)
        noise = fmin(noise, centred[a * size + a] - 2 * centred[a * size + truth] +
                                centred[truth * size + truth]);
    penalty = tutti_stack_penalty(n_voters) * fmax(noise, 0) / n_rows;
    for (guint a = 0; a < n_voters; a++) {
        double own = penalty + JITTER * centred[a * size + a] + DBL_MIN;

        for (guint b = 0; b <= a; b++)
            *cell++ = centred[a * size + b] + (a == b ? own : 0);
        solution[a] = centred[a * size + truth] + penalty * model[a];
    }
    if (LAPACKE_dpptrf_work(LAPACK_COL_MAJOR, 'U', (int)n_voters, packed) != 0)
        return;
    LAPACKE_dpptrs_work(LAPACK_COL_MAJOR, 'U', (int)n_voters, 1, packed, solution, (int)n_voters);
    *intercept = get_origin(voters, truth) + sums[truth] / n_rows;
    for (guint a = 0; a < n_voters; a++) {
        model[a] = solution[a];
        *intercept -= model[a] * (get_origin(voters, a) + sums[a] / n_rows);
    }
}

void
tutti_stack_fit_linear(const TuttiFitting *fitting, double *models, const TuttiRun *run)
{
    const TuttiFolds *folds = fitting->folds;
    guint n_voters = fitting->voters.n_voters, n_columns = n_voters + 2;
    gsize size = (gsize)n_columns * n_columns;
    g_auto(TuttiFoldRows) order = tutti_fold_rows(folds);
    g_autofree double *fold_grams = g_new(double, folds->n_folds *size);
    g_autofree double *fit_grams = g_new0(double, (folds->n_folds + 1) * size);
    int n_threads = tutti_run_threads_for(run, folds->n_rows * size);

#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (guint fold = 0; fold < folds->n_folds; fold++) {
        Columns columns = {fitting, order.rows + order.starts[fold]};
        g_autofree double *gram = tutti_gram_new(fill_column, &columns, n_columns,
                                                 order.starts[fold + 1] - order.starts[fold], run);

        memcpy(fold_grams + fold * size, gram, size * sizeof *gram);
    }
    tutti_fits_gather(folds, fold_grams, size, fit_grams);
    for (guint fit = 0; fit <= folds->n_folds && !tutti_run_is_cancelled(run); fit++) {
        if (fit_grams[(fit + 1) * size - 1] > 0)
            solve(&fitting->voters, fit_grams + fit * size,
                  models + fit * tutti_stack_model_size(n_voters, 0));
    }
}
