/* Rows as the grower sees them. Rows are numbered from 0 in the order they were given. Immutable.
 *
 * While it is trained, a tree takes each feature's cuts for its table, so that bins are ranks. */
#pragma once

#include "engine/model/router.h"
#include "engine/tree/cuts.h"

typedef struct {
    const TuttiCuts *cuts; /* Not owned. */
    gsize n_rows;
    TuttiRouter router;
} TuttiBins;

typedef struct {
    guint8 bits[TUTTI_MAX_BINS / 8];
} TuttiBinSet;

/* Incomplete once `run` is cancelled. */
TuttiBins *tutti_bins_new(const TuttiCuts *cuts, const TuttiInputs *inputs, const TuttiRun *run);
void tutti_bins_free(TuttiBins *self);

/* Vector code may read TUTTI_RANK_BATCH bytes past the last row. */
static inline const guint8 *
tutti_bins_column(const TuttiBins *self, guint feature)
{
    return self->router.ranks + feature * self->router.stride;
}

static inline void
tutti_bin_set_add(TuttiBinSet *self, guint bin)
{
    self->bits[bin / 8] |= 1 << (bin % 8);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiBins, tutti_bins_free)
