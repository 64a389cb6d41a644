/* What charts draw of predictions against the truth. Every row must have both. */
#pragma once

#include "engine/metrics/scores.h"

/* In place of a class: the second of two classes, else all of them together. */
#define TUTTI_ALL_CLASSES (-1)

typedef struct {
    double x, y;
    gsize n_rows; /* Calibration: the rows in this bin. */
} TuttiCurvePoint;

/* The MSE of always predicting `constant`. */
static inline double
tutti_constant_mse(double mean, double variance, double constant)
{
    return variance + (constant - mean) * (constant - mean);
}

/* The truth minus the prediction, for each row. */
double *tutti_residuals_new(const TuttiTarget *target, const TuttiPredictions *predictions);

/* Counts of rows, at [true class × n_classes + predicted class]. */
gsize *tutti_confusion_new(const TuttiTarget *target, const TuttiPredictions *predictions);

/* TuttiCurvePoint from (0, 0) to (1, 1), a few thousand at most: x is the false positive rate and
 * y the true positive rate of a class against the rest, or their mean over all classes. NULL
 * without probabilities, or where all rows or none are of the class. `auc` may be NULL. */
GArray *tutti_roc_curve(const TuttiTarget *target, const TuttiPredictions *predictions,
                        int class_index, double *auc);

/* TuttiCurvePoint for each of `n_bins` equal bins that has rows: x is the mean probability given
 * to the class and y the share of rows that are of it. For all classes together, each row counts
 * with its most probable one. NULL without probabilities. */
GArray *tutti_calibration_curve(const TuttiTarget *target, const TuttiPredictions *predictions,
                                int class_index, guint n_bins);
