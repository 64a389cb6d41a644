/* The prediction interval as a function of the prediction alone, for a chart. */
#pragma once

#include "engine/uncertainty/conformal.h"

#define TUTTI_BAND_POINTS 120

typedef struct {
    double predicted[TUTTI_BAND_POINTS], low[TUTTI_BAND_POINTS], high[TUTTI_BAND_POINTS];
    /* The share of rows that lie in a band fitted without their fold, and under time order without
     * later ones. */
    double coverage;
} TuttiBand;

/* Of an entry that predicts numbers. FALSE where there are too few rows. */
gboolean tutti_band_fit(TuttiBand *self, const TuttiComparison *comparison, const TuttiEntry *entry,
                        double level);
