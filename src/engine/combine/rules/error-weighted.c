#include "engine/combine/rules/rules.h"

#include <math.h>

/* Turns squared errors into shares of their inverses. Members without error share everything. */
static void
invert(double *errors, guint n_voters)
{
    double least = INFINITY, total = 0;

    for (guint voter = 0; voter < n_voters; voter++)
        least = MIN(least, errors[voter]);
    for (guint voter = 0; voter < n_voters; voter++) {
        errors[voter] = errors[voter] == least ? 1 : least / errors[voter];
        total += errors[voter];
    }
    for (guint voter = 0; voter < n_voters; voter++)
        errors[voter] /= total;
}

static void
weigh(const TuttiFitting *fitting, double *weights, const TuttiRun *run)
{
    const TuttiFolds *folds = fitting->folds;
    guint n_voters = fitting->voters.n_voters;
    g_autofree double *squares = g_new0(double, folds->n_folds *n_voters);

    for (guint voter = 0; voter < n_voters && !tutti_run_is_cancelled(run); voter++) {
        for (gsize row = 0; row < folds->n_rows; row++) {
            double error = fitting->target->values[row] - fitting->voters.of[voter]->values[row];

            squares[folds->of_row[row] * n_voters + voter] += error * error;
        }
    }
    tutti_fits_gather(folds, squares, n_voters, weights);
    for (guint set = 0; set <= folds->n_folds; set++)
        invert(weights + set * n_voters, n_voters);
}

const TuttiCombiner tutti_error_weighted = {
    .id = "error-weighted",
    .title = N_("Error-weighted"),
    .help = N_("An average in which each model counts in proportion to 1 / MSE, so half the error "
               "earns twice the weight."),
    .task = TUTTI_TASK_REGRESSION,
    .klass = &tutti_weighted_class,
    .tally = TUTTI_TALLY_MEAN,
    .needs_truth = TRUE,
    .weigh = weigh,
};
