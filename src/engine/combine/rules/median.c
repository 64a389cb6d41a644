#include "engine/combine/rules/rules.h"

const TuttiCombiner tutti_median = {
    .id = "median",
    .title = N_("Median"),
    .help = N_(
        "The middle one of the models’ predictions, which a single wild model cannot drag away."),
    .task = TUTTI_TASK_REGRESSION,
    .tally = TUTTI_TALLY_MEDIAN,
};
