#include "engine/learners/recipe.h"
#include "engine/learners/trees/gradient.h"
#include "engine/learners/trees/params.h"
#include "engine/learners/trees/trees.h"

static TuttiModel *
fit_xgb(const TuttiFit *fit, GError **error)
{
    TuttiGradientSettings settings = {
        .tree.l1 = tutti_fit_number(fit, "l1"),
        .tree.l2 = tutti_fit_number(fit, "l2"),
        .tree.min_gain = tutti_fit_number(fit, "min-gain"),
        .tree.min_hessian = tutti_fit_number(fit, "min-hessian"),
        .tree.min_leaf = 1,
        .doubles_hessians = TRUE,
        .row_share = tutti_fit_number(fit, "row-share"),
        .feature_share = tutti_fit_number(fit, "feature-share"),
    };

    return tutti_gradient_fit(fit, settings, error);
}

static const TuttiParam params[] = {
    TUTTI_PARAM_ROUNDS("100"),
    TUTTI_PARAM_DEPTH("6", NULL),
    TUTTI_PARAM_RATE("0.3"),
    {"l1", N_("L1 penalty"), N_("Sets the leaves that gain little to zero."), TUTTI_PARAM_REAL, "0",
     NULL, 0, 1e9},
    TUTTI_PARAM_L2("1"),
    {"min-gain", N_("Minimum gain"), N_("How much a split must lower the loss to be made."),
     TUTTI_PARAM_REAL, "0", NULL, 0, 1e30},
    {"min-hessian", N_("Minimum hessian"),
     N_("The least that a leaf may rest on. For numbers each row counts 1; for classes, rows count "
        "less the surer the model is of them."),
     TUTTI_PARAM_REAL, "1", NULL, 0, 1e9, .tuned = {0.1, 20}},
    TUTTI_PARAM_ROW_SHARE,
    TUTTI_PARAM_FEATURE_SHARE,
    TUTTI_PARAMS_EARLY_STOPPING,
    {NULL},
};

const TuttiLearner tutti_learner_xgb = {
    .id = "xgb",
    .title = N_("XGBoost-style"),
    .help = N_("Gradient boosting that also uses the curvature of the loss, with penalties that "
               "keep its trees modest."),
    .family = TUTTI_FAMILY_BOOSTED,
    .params = params,
    .fit = fit_xgb,
};
