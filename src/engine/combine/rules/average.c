#include "engine/combine/rules/rules.h"

const TuttiCombiner tutti_average = {
    .id = "average",
    .title = N_("Average of models"),
    .help = N_("The mean of the models’ predictions."),
    .task = TUTTI_TASK_REGRESSION,
    .klass = &tutti_weighted_class,
    .tally = TUTTI_TALLY_MEAN,
};
