#include "engine/combine/rules/rules.h"

const TuttiCombiner tutti_hard_vote = {
    .id = "hard-vote",
    .title = N_("Hard vote"),
    .help = N_("Each model casts one vote, for its most likely class."),
    .task = TUTTI_TASK_CLASSIFICATION,
    .klass = &tutti_weighted_class,
    .tally = TUTTI_TALLY_VOTES,
};
