/* Sums of gradients by feature and bin, in integers: one addition serves both gradient and hessian,
 * a child's sums subtract exactly from its parent's, and no order of adding changes the result. */
#pragma once

#include "engine/tree/bins.h"

/* A gradient in the upper half and a hessian, never negative, in the lower. */
typedef gint64 TuttiPacked;

/* From one feature's cells to the next's. The gap keeps features from competing for cache sets. */
#define TUTTI_HISTOGRAM_STRIDE (TUTTI_MAX_BINS + 8)
#define TUTTI_PANEL_WIDTH 32

/* The bins again, by row, so that one read from memory brings a row's bins of many features. */
typedef struct {
    const TuttiBins *bins;
    guint width; /* Of a row in a panel. */
    guint8 *bytes;
} TuttiPanels;

static inline TuttiPacked
tutti_pack(gint32 gradient, gint32 hessian)
{
    return (TuttiPacked)((guint64)(guint32)gradient << 32 | (guint32)hessian);
}

static inline gint32
tutti_packed_gradient(TuttiPacked self)
{
    return (gint32)((guint64)self >> 32);
}

static inline gint32
tutti_packed_hessian(TuttiPacked self)
{
    return (gint32)self;
}

/* Incomplete once `run` is cancelled. */
TuttiPanels *tutti_panels_new(const TuttiBins *bins, const TuttiRun *run);
void tutti_panels_free(TuttiPanels *self);

/* These work on the features from `first` up to `end`. */
void tutti_histogram_clear(TuttiPacked *histogram, const TuttiCuts *cuts, guint first, guint end);
void tutti_histogram_add(TuttiPacked *histogram, const TuttiPacked *other, const TuttiCuts *cuts,
                         guint first, guint end);
void tutti_histogram_subtract(TuttiPacked *histogram, const TuttiPacked *other,
                              const TuttiCuts *cuts, guint first, guint end);

/* Makes each cell the sum of itself and those before it. */
void tutti_histogram_cumulate(TuttiPacked *histogram, const TuttiCuts *cuts, guint first,
                              guint end);

/* `rows` are a grower's, and index `gradients`. Stops early once `run` is cancelled. */
void tutti_histogram_add_rows(TuttiPacked *histogram, const TuttiPanels *panels, guint first,
                              guint end, const guint32 *rows, gsize n_rows,
                              const TuttiPacked *gradients, const TuttiRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiPanels, tutti_panels_free)
