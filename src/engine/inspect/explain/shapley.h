/* What the ways to Shapley values share. Each adds `weight` times its findings to the sums. */
#pragma once

#include "engine/model/additive.h"
#include "engine/model/predictor.h"

typedef struct {
    const TuttiDataset *dataset, *background;
    TuttiRows rows, background_rows;
    guint output;
    guint64 seed;
    gboolean is_rough;
    guint n_players;
    const guint *player_of_feature;
    double weight;

    double *values; /* By player, then row. */
    double *totals; /* By row: the prediction. */
    double *base;   /* The mean prediction. */
} TuttiShapley;

/* Exact, for the trees of `sum`. Trees without covers get them from the background. */
gboolean tutti_shapley_add_trees(const TuttiShapley *self, const TuttiAdditive *sum,
                                 const TuttiRun *run, GError **error);

/* An estimate, for any predictor. It need not quite add up. */
gboolean tutti_shapley_add_sampled(const TuttiShapley *self, const TuttiPredictor *predictor,
                                   const TuttiRun *run, GError **error);
