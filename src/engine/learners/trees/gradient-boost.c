#include "engine/learners/recipe.h"
#include "engine/learners/trees/gradient.h"
#include "engine/learners/trees/params.h"
#include "engine/learners/trees/trees.h"

static TuttiModel *
fit_gradient_boost(const TuttiFit *fit, GError **error)
{
    TuttiGradientSettings settings = {
        .tree.first_order = TRUE,
        .tree.min_leaf = (guint)tutti_fit_number(fit, "min-leaf"),
        .row_share = tutti_fit_number(fit, "row-share"),
        .feature_share = 1,
    };

    return tutti_gradient_fit(fit, settings, error);
}

static const TuttiParam params[] = {
    TUTTI_PARAM_ROUNDS("100"),
    TUTTI_PARAM_DEPTH("3", NULL),
    TUTTI_PARAM_RATE("0.1"),
    TUTTI_PARAM_MIN_LEAF("1"),
    TUTTI_PARAM_ROW_SHARE,
    TUTTI_PARAMS_EARLY_STOPPING,
    {NULL},
};

const TuttiLearner tutti_learner_gradient_boost = {
    .id = "gradient-boost",
    .title = N_("Gradient boosting"),
    .help = N_(
        "Starts from the baseline and adds small trees, each fitted to the errors that are left."),
    .family = TUTTI_FAMILY_BOOSTED,
    .params = params,
    .fit = fit_gradient_boost,
};
