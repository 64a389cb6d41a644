#include "engine/learners/recipe.h"
#include "engine/learners/trees/gradient.h"
#include "engine/learners/trees/params.h"
#include "engine/learners/trees/trees.h"

static TuttiModel *
fit_lgbm(const TuttiFit *fit, GError **error)
{
    TuttiGradientSettings settings = {
        .tree.policy.max_leaves = (guint)tutti_fit_number(fit, "leaves"),
        .tree.l2 = tutti_fit_number(fit, "l2"),
        .tree.min_hessian = 0.001,
        .tree.min_leaf = (guint)tutti_fit_number(fit, "min-leaf"),
        .tree.random_thresholds = tutti_fit_number(fit, "random-thresholds") > 0,
        .row_share = tutti_fit_number(fit, "row-share"),
        .feature_share = tutti_fit_number(fit, "feature-share"),
        .goss = tutti_fit_number(fit, "goss") > 0,
    };

    return tutti_gradient_fit(fit, settings, error);
}

static const TuttiParam params[] = {
    TUTTI_PARAMS_LGBM,
    {NULL},
};

const TuttiLearner tutti_learner_lgbm = {
    .id = "lgbm",
    .title = N_("LightGBM-style"),
    .help = N_("Gradient boosting whose trees always split the leaf that gains most, however deep "
               "it lies."),
    .family = TUTTI_FAMILY_BOOSTED,
    .params = params,
    .fit = fit_lgbm,
};
