/* What charts draw of predictions against the truth. Every row must have both. */
#pragma once

#include "engine/metrics/actions.h"

typedef struct {
    double x, y;
    gsize n_rows;     /* Calibration: the rows in this bin. */
    double threshold; /* Of a threshold curve; NaN where no row is acted on. */
} TuttiCurvePoint;

/* The MSE of always predicting `constant`. */
static inline double
tutti_constant_mse(double mean, double variance, double constant)
{
    return variance + (constant - mean) * (constant - mean);
}

/* The truth minus the prediction, for each row. */
double *tutti_residuals_new(const TuttiTarget *target, const TuttiPredictions *predictions);

/* Each at [true class × n_classes + predicted class]. */
typedef struct {
    double *counts;
    double *shares; /* Of the true class's rows. */
} TuttiConfusion;

TuttiConfusion tutti_confusion(const TuttiTarget *target, const TuttiPredictions *predictions);
void tutti_confusion_clear(TuttiConfusion *self);

typedef enum {
    TUTTI_CURVE_ROC,              /* The recall against the false positive rate. */
    TUTTI_CURVE_PRECISION_RECALL, /* The precision against the recall. */
    TUTTI_CURVE_GAINS,            /* The recall against the share of the rows acted on. */
} TuttiCurveKind;

/* TuttiCurvePoint as the threshold for one class falls, a few thousand at most. NULL without
 * probabilities, or where all rows or none are of that class. */
GArray *tutti_threshold_curve(const TuttiTarget *target, const TuttiPredictions *predictions,
                              guint class_index, TuttiCurveKind kind);
TuttiCurvePoint tutti_curve_point(TuttiCurveKind kind, TuttiActions actions);

/* TuttiCurvePoint from (0, 0) to (1, 1), a few thousand at most: x is the false positive rate and
 * y the true positive rate of the positive one of two classes, else the mean over all classes, each
 * against the rest. NULL without probabilities, or where all rows are of one class. */
GArray *tutti_roc_curve(const TuttiTarget *target, const TuttiPredictions *predictions);

/* TuttiCurvePoint for each of `n_bins` equal bins that has rows: x is the mean probability given
 * to a class and y the share of rows that are of it. That class is the second of two, else each
 * row's most probable one. NULL without probabilities. */
GArray *tutti_calibration_curve(const TuttiTarget *target, const TuttiPredictions *predictions,
                                guint n_bins);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiConfusion, tutti_confusion_clear)
