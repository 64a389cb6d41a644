/* The criterion of gradient boosting: builds the histograms of new leaves and searches them. */
#pragma once

#include "engine/tree/newton-split.h"

typedef struct {
    TuttiCriterion criterion;
    const TuttiPanels *panels;
    const TuttiPacked *gradients; /* By row. */
    const gboolean *features;     /* NULL for all. */
    TuttiNewtonTerms terms;       /* Those that all of a tree's leaves share. */
    guint min_leaf;
    TuttiPacked *by_shard; /* A histogram for each shard but the first. */
} TuttiNewtonSearch;

/* What a histogram takes, and so each leaf of the grower. */
gsize tutti_newton_search_leaf_memory(guint n_features);

void tutti_newton_search_init(TuttiNewtonSearch *self, const TuttiPanels *panels, guint n_shards);
void tutti_newton_search_clear(TuttiNewtonSearch *self);
