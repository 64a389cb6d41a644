/* Trees on bootstrap samples, over one binning: the forest, and bagging of plain trees. */
#pragma once

#include "engine/learners/learner.h"

typedef struct {
    guint n_trees;
    gsize n_draws;  /* For each tree, with replacement; 0 to use every row once. */
    gboolean soft;  /* Average the trees' class shares instead of counting their votes. */
    guint depth;    /* 0 for no limit. */
    guint min_leaf; /* In rows. */
    guint n_tried;  /* Features drawn at each split; 0 for all. */
} TuttiForestSettings;

/* Does not read the fit's recipe. The model has `count_draws` and `predict_bag`; a bag predicts
 * its leaves' class shares, whichever the vote. */
TuttiModel *tutti_forest_fit(const TuttiFit *fit, const TuttiForestSettings *settings,
                             GError **error);
