/* Conformal intervals for the numbers that any entry predicts for new rows. Beyond what the
 * prediction says of an error's size, small boosted models look for more in the features. They are
 * cross-fitted, so that no residual is scaled by a model that has seen it. */
#pragma once

#include "engine/uncertainty/conformal.h"

typedef struct {
    const TuttiComparison *comparison;
    const TuttiEntry *entry;
    double level;
    const TuttiPredictions *predictions; /* For the new rows. */
    /* The features of the comparison's request and of the new rows. The second may be NULL. */
    const TuttiDataset *scored, *new_rows;
} TuttiIntervalRequest;

/* Fills a low and a high end for each new row, NaN where it has no prediction. Where there are too
 * few residuals for the level, all are NaN and a note says why. */
gboolean tutti_intervals_find(const TuttiIntervalRequest *request, double *low, double *high,
                              GPtrArray *notes, const TuttiRun *run, GError **error);
