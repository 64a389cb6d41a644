/* The grower sees each feature as one byte a row: its bin. The cuts say which values share a bin.
 */
#pragma once

#include "engine/base/run.h"

/* Holds missing values, and categories that are unknown or too rare for a bin of their own. */
#define TUTTI_BIN_MISSING 0
#define TUTTI_MAX_BINS 256

typedef struct {
    const double *numbers; /* NaN where missing; NULL for a category. */
    const gint32 *codes;   /* -1 where missing. */
    guint n_levels;
} TuttiInput;

/* Some rows of some features. */
typedef struct {
    const TuttiInput *features;
    guint n_features;
    const guint32 *rows; /* NULL for rows 0 to n_rows - 1. */
    gsize n_rows;
} TuttiInputs;

typedef struct {
    guint n_bins; /* With the missing bin. */
    gboolean is_category;
    /* A number falls in the first bin whose limit it does not exceed: the limits run from minus
     * infinity, for the missing bin, to infinity. For a category, each bin's code. */
    double limits[TUTTI_MAX_BINS];
} TuttiFeatureCuts;

typedef struct {
    guint n_features;
    TuttiFeatureCuts features[];
} TuttiCuts;

typedef enum {
    TUTTI_SPACING_EVEN, /* About equal counts, as in LightGBM and XGBoost. */
    /* Narrower towards both ends, where a heavy-tailed target changes most. */
    TUTTI_SPACING_FINE_TAILS,
} TuttiSpacing;

/* A bin for each distinct value where there are few enough, else bins with that spacing.
 * Incomplete once `run` is cancelled. Free with g_free(). */
TuttiCuts *tutti_cuts_new(const TuttiInputs *inputs, TuttiSpacing spacing, const TuttiRun *run);
