#include "engine/learners/recipe.h"
#include "engine/learners/trees/forest.h"
#include "engine/learners/trees/params.h"
#include "engine/learners/trees/trees.h"

static TuttiModel *
fit_tree(const TuttiFit *fit, GError **error)
{
    TuttiForestSettings settings = {
        .n_trees = 1,
        .soft = TRUE,
        .depth = (guint)tutti_fit_number(fit, "depth"),
        .min_leaf = (guint)tutti_fit_number(fit, "min-leaf"),
    };

    return tutti_forest_fit(fit, &settings, error);
}

static const TuttiParam params[] = {
    TUTTI_PARAM_DEPTH("0", NULL),
    TUTTI_PARAM_MIN_LEAF("1"),
    {NULL},
};

const TuttiLearner tutti_learner_tree = {
    .id = "tree",
    .title = N_("Decision tree"),
    .help =
        N_("Asks one question after another about a row. Left to grow, it learns the noise too."),
    .family = TUTTI_FAMILY_SINGLE,
    .params = params,
    .fit = fit_tree,
};
