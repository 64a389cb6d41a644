#pragma once

#include "engine/metrics/scores.h"

/* The macro one-vs-rest AUC over the classes that occur, or the second class's where there are
 * two. NaN without probabilities or with one class only. `influence` is as in
 * tutti_scores_measure(), and may be NULL. So may `average_precision`, which gets that of the
 * second of two classes where there are probabilities to rank, at little further cost. */
double tutti_auc(const TuttiTarget *target, const TuttiPredictions *predictions, double *influence,
                 double *average_precision, const TuttiRun *run);

/* Of the positive one of two classes, as scikit-learn's. NaN where the AUC is. */
double tutti_average_precision(const TuttiTarget *target, const TuttiPredictions *predictions,
                               double *influence, const TuttiRun *run);
