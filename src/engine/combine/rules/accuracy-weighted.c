#include "engine/combine/rules/rules.h"

static void
weigh(const TuttiFitting *fitting, double *weights, const TuttiRun *run)
{
    const TuttiFolds *folds = fitting->folds;
    guint n_voters = fitting->voters.n_voters;
    g_autofree double *right = g_new0(double, folds->n_folds *n_voters);
    g_autofree double *fold_rows = g_new0(double, folds->n_folds);
    g_autofree double *fit_rows = g_new0(double, folds->n_folds + 1);
    int n_threads = tutti_run_threads_for(run, folds->n_rows * n_voters);

    for (gsize row = 0; row < folds->n_rows; row++)
        fold_rows[folds->of_row[row]]++;
#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (guint voter = 0; voter < n_voters; voter++) {
        const gint32 *labels = fitting->voters.of[voter]->labels;
        g_autofree gsize *counts = g_new0(gsize, folds->n_folds);

        if (tutti_run_is_cancelled(run))
            continue;
        for (gsize row = 0; row < folds->n_rows; row++)
            counts[folds->of_row[row]] += labels[row] == fitting->target->classes[row];
        for (guint fold = 0; fold < folds->n_folds; fold++)
            right[fold * n_voters + voter] = counts[fold];
    }
    tutti_fits_gather(folds, right, n_voters, weights);
    tutti_fits_gather(folds, fold_rows, 1, fit_rows);
    for (guint set = 0; set <= folds->n_folds; set++) {
        for (guint voter = 0; voter < n_voters; voter++)
            weights[set * n_voters + voter] /= MAX(fit_rows[set], 1);
    }
}

const TuttiCombiner tutti_accuracy_weighted = {
    .id = "accuracy-weighted",
    .title = N_("Accuracy-weighted"),
    .help = N_("Each model’s probabilities are multiplied by its accuracy, then added up."),
    .task = TUTTI_TASK_CLASSIFICATION,
    .klass = &tutti_weighted_class,
    .tally = TUTTI_TALLY_MEAN,
    .needs_truth = TRUE,
    .weigh = weigh,
};
