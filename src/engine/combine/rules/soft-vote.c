#include "engine/combine/rules/rules.h"

const TuttiCombiner tutti_soft_vote = {
    .id = "soft-vote",
    .title = N_("Soft vote"),
    .help = N_("The models’ probabilities are averaged, so a sure model counts for more than an "
               "unsure one."),
    .task = TUTTI_TASK_CLASSIFICATION,
    .klass = &tutti_weighted_class,
    .tally = TUTTI_TALLY_MEAN,
};
