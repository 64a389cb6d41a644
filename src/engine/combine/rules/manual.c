#include "engine/combine/rules/rules.h"

static void
weigh(const TuttiFitting *fitting, double *weights, const TuttiRun *run)
{
    memcpy(weights, fitting->manual_weights, fitting->voters.n_voters * sizeof *weights);
}

const TuttiCombiner tutti_manual = {
    .id = "manual",
    .title = N_("Your weights"),
    .help = N_("The models’ probabilities or values, each multiplied by the weight you gave it."),
    .task = TUTTI_TASK_GUESS,
    .klass = &tutti_weighted_class,
    .tally = TUTTI_TALLY_MEAN,
    .is_manual = TRUE,
    .weigh = weigh,
};
