#include "engine/learners/trees/forest.h"
#include "engine/learners/recipe.h"
#include "engine/learners/trees/params.h"
#include "engine/learners/trees/trees.h"

#include <math.h>

static TuttiModel *
fit_forest(const TuttiFit *fit, GError **error)
{
    gboolean has_classes = fit->dataset->target->n_classes > 0;
    TuttiForestSettings settings = {
        .n_trees = (guint)tutti_fit_number(fit, "trees"),
        .n_draws = (gsize)MAX(1, round(tutti_fit_number(fit, "sample") * fit->rows.n)),
        .soft = tutti_fit_number(fit, "vote") > 0,
        .depth = (guint)tutti_fit_number(fit, "depth"),
        .min_leaf = (guint)tutti_fit_number(fit, "min-leaf"),
        .n_tried = (guint)tutti_fit_number(fit, "features"),
    };

    if (settings.n_tried == 0 && has_classes)
        settings.n_tried = (guint)sqrt(fit->dataset->n_features);
    return tutti_forest_fit(fit, &settings, error);
}

static const char *const votes[] = {N_("hard"), N_("soft"), NULL};

static const TuttiParam params[] = {
    {"trees", N_("Trees"), N_("How many trees are grown, each on its own sample of the rows."),
     TUTTI_PARAM_INTEGER, "100", NULL, 1, TUTTI_MAX_TREES},
    TUTTI_PARAM_DEPTH("0", NULL),
    TUTTI_PARAM_MIN_LEAF("1"),
    {"features", N_("Features per split"),
     N_("How many features are drawn for each question. 0 draws the square root of their number "
        "for classes, and all of them for numbers."),
     TUTTI_PARAM_INTEGER, "0", NULL, 0, 1e6, .tuned = {1, 40}},
    {"sample", N_("Sample size"), N_("Draws with replacement, as a share of the training rows."),
     TUTTI_PARAM_REAL, "1", NULL, 0.01, 1},
    {"vote", N_("Vote"),
     N_("A hard vote counts each tree’s top class. A soft vote averages their probabilities."),
     TUTTI_PARAM_CHOICE, "hard", .choices = votes, .only_for = TUTTI_TASK_CLASSIFICATION},
    {NULL},
};

const TuttiLearner tutti_learner_forest = {
    .id = "forest",
    .title = N_("Random forest"),
    .help = N_("Many deep trees, each grown on its own sample of the rows, vote or are averaged."),
    .family = TUTTI_FAMILY_BAGGED,
    .params = params,
    .fit = fit_forest,
};
