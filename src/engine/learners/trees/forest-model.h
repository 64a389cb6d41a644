/* The model of a single tree, a forest, and bagging of plain trees. */
#pragma once

#include "engine/model/ensemble.h"
#include "engine/model/model.h"

typedef struct {
    TuttiModel model;
    TuttiEnsemble ensemble;
    gboolean soft; /* Average the trees' class shares instead of counting their votes. */
    guint n_features;

    /* What the bags were drawn by, which is not stored. */
    guint64 seed;
    gsize n_draws; /* 0 for every row once. */
    gsize n_fit_rows;
    gsize n_rows;       /* Those with some weight, which are the ones drawn from. */
    guint32 *positions; /* Of each of these among the fit's rows. */
} TuttiForest;

/* Only a model that was fitted with bags has `count_draws`, which this class lacks. */
extern const TuttiModelClass tutti_forest_class;

/* With `n_trees` empty trees. */
TuttiForest *tutti_forest_new(guint n_trees, gboolean is_bagged, guint n_features, guint n_outputs);

/* NULL where `model` is of another kind. */
const TuttiForest *tutti_forest_from_model(const TuttiModel *model);

/* How often the bag draws each of the rows that have some weight. */
guint32 *tutti_forest_draw_bag(const TuttiForest *self, guint bag);
