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
    TUTTI_PARAM_ROUNDS("100"),
    {"leaves", N_("Leaves"), N_("The most leaves that a tree may have."), TUTTI_PARAM_INTEGER, "31",
     NULL, 2, 4096, .tuned = {4, 128}},
    TUTTI_PARAM_DEPTH("0", NULL),
    TUTTI_PARAM_RATE("0.1"),
    TUTTI_PARAM_MIN_LEAF("20"),
    TUTTI_PARAM_L2("0"),
    TUTTI_PARAM_ROW_SHARE,
    TUTTI_PARAM_FEATURE_SHARE,
    {"goss", N_("Sample by gradient (GOSS)"),
     N_("Grows each tree on the worst predicted rows and a few of the rest, in place of a share of "
        "the rows."),
     TUTTI_PARAM_SWITCH, "off"},
    {"random-thresholds", N_("Random thresholds"),
     N_("Tries one threshold by chance for each number, which takes more rounds and gives smoother "
        "answers."),
     TUTTI_PARAM_SWITCH, "off"},
    TUTTI_PARAMS_EARLY_STOPPING,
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
