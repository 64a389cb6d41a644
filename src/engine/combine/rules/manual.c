#include "engine/combine/rules/rules.h"

static void
fit(const TuttiFitting *fitting, double *weights, const TuttiRun *run)
{
    guint n_voters = fitting->voters.n_voters;

    for (guint set = 0; set <= fitting->folds->n_folds; set++)
        memcpy(weights + set * n_voters, fitting->manual_weights, n_voters * sizeof *weights);
}

const TuttiCombiner tutti_manual = {
    .id = "manual",
    .title = N_("Your weights"),
    .help = N_("The models’ probabilities or values, each multiplied by the weight you gave it."),
    .task = TUTTI_TASK_GUESS,
    .tally = TUTTI_TALLY_MEAN,
    .is_manual = TRUE,
    .fit = fit,
};
