/* Bagged models of any kinds, which vote or are averaged. */
#pragma once

#include "engine/model/model.h"

typedef struct {
    TuttiModel model;
    TuttiModel **bags;
    gboolean hard;
    guint n_features;

    /* What draws the bags again. A restored model has none of it. */
    guint64 seed;
    gsize n_rows, n_draws;
    gsize n_candidates;
    guint32 *candidates; /* The positions of the training rows that have weight. */
} TuttiMix;

#define TUTTI_MAX_BAGS 1000

extern const TuttiModelClass tutti_mix_class;

/* With its bags still to be filled. */
TuttiMix *tutti_mix_new(guint n_bags, guint n_features, guint n_outputs);
