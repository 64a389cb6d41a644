/* A calibration turns the probability that a model gives a class into how often it is that class.
 * It is a rising broken line from log-odds to log-odds, so it keeps the ranking. The line has only
 * as many pieces as the rows can justify: none, which leaves the probabilities as they are, one,
 * which is Platt scaling, or up to eight, which come close to an isotonic fit without its noise. */
#pragma once

#include "engine/data/folds.h"
#include "engine/metrics/scores.h"

#define TUTTI_CALIBRATION_KNOTS 11

/* Doubles throughout, so that it is stored as an array. All 0 leaves probabilities as they are. */
typedef struct {
    double n_knots;
    double given[TUTTI_CALIBRATION_KNOTS], real[TUTTI_CALIBRATION_KNOTS]; /* Both ascend. */
} TuttiCalibration;

/* Fills one for each fold, fitted on the rows that it may learn from, and then one for all rows.
 * Without `folds` there is only that one. Every row must have a truth and probabilities. */
void tutti_calibrations_fit(const TuttiTarget *target, const TuttiPredictions *predictions,
                            guint class_index, const TuttiFolds *folds, TuttiCalibration *fitted);

double tutti_calibration_apply(const TuttiCalibration *self, double probability);

/* The least probability that is calibrated to `real` or more; just above 1 where none is. */
double tutti_calibration_invert(const TuttiCalibration *self, double real);

/* For one that was read from a file. */
gboolean tutti_calibration_is_sound(const TuttiCalibration *self);
