/* Rows as trees see them. Rows are numbered from 0 in the order they were given. Immutable. */
#pragma once

#include "engine/tree/cuts.h"

/* Columns are padded by at least this much, so that vector code may read past the last row. */
#define TUTTI_BINS_PADDING 128
/* A feature with no more distinct limits than this is binned faster. */
#define TUTTI_FEW_LIMITS 16

typedef struct {
    const TuttiCuts *cuts; /* Not owned. */
    gsize n_rows;
    gsize stride;
    guint8 *columns;
} TuttiBins;

/* Incomplete once `run` is cancelled. */
TuttiBins *tutti_bins_new(const TuttiCuts *cuts, const TuttiInputs *inputs, const TuttiRun *run);
void tutti_bins_free(TuttiBins *self);

static inline const guint8 *
tutti_bins_column(const TuttiBins *self, guint feature)
{
    return self->columns + feature * self->stride;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiBins, tutti_bins_free)
