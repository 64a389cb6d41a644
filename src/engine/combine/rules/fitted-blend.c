#include "engine/combine/blend/blend.h"
#include "engine/combine/rules/rules.h"

/* Least squares is the whole answer for some metrics, and a good start for the others. */
static void
weigh(const TuttiFitting *fitting, double *weights, const TuttiRun *run)
{
    tutti_blend_fit_squares(fitting, weights, run);
    switch (fitting->metric) {
    case TUTTI_METRIC_MAE:
    case TUTTI_METRIC_LOG_LOSS:
        tutti_blend_descend(fitting, weights, run);
        break;
    case TUTTI_METRIC_ACCURACY:
    case TUTTI_METRIC_BALANCED_ACCURACY:
    case TUTTI_METRIC_F1_MACRO:
    case TUTTI_METRIC_AUC:
        tutti_blend_search(fitting, weights, run);
        break;
    default:
        break;
    }
}

const TuttiCombiner tutti_fitted_blend = {
    .id = "fitted-blend",
    .title = N_("Fitted blend"),
    .help = N_("The mix of models that scores best on the chosen metric. Each row is scored with "
               "weights fitted without it."),
    .task = TUTTI_TASK_GUESS,
    .klass = &tutti_weighted_class,
    .tally = TUTTI_TALLY_MEAN,
    .needs_truth = TRUE,
    .weigh = weigh,
};
