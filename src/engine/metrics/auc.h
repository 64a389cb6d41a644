#pragma once

#include "engine/metrics/scores.h"

/* The macro one-vs-rest AUC over the classes that occur, or the second class's where there are
 * two. NaN without probabilities or with one class only. `influence` is as in
 * tutti_scores_measure(), and may be NULL. */
double tutti_auc(const TuttiTarget *target, const TuttiPredictions *predictions, double *influence,
                 const TuttiRun *run);
