#pragma once

#include "engine/base/run.h"
#include "engine/data/target.h"

typedef enum {
    TUTTI_METRIC_MSE,
    TUTTI_METRIC_RMSE,
    TUTTI_METRIC_MAE,
    TUTTI_METRIC_R2,
    TUTTI_METRIC_ACCURACY,
    TUTTI_METRIC_BALANCED_ACCURACY,
    TUTTI_METRIC_F1_MACRO,
    TUTTI_METRIC_LOG_LOSS,
    TUTTI_METRIC_BRIER,
    TUTTI_METRIC_AUC,
    TUTTI_METRIC_AVERAGE_PRECISION,
    TUTTI_METRIC_PRECISION,
    TUTTI_METRIC_RECALL,
    TUTTI_METRIC_COST,
    TUTTI_N_METRICS,
} TuttiMetric;

/* This metric and those after it are about the positive one of two classes. */
#define TUTTI_FIRST_BINARY_METRIC TUTTI_METRIC_AVERAGE_PRECISION

typedef struct {
    const char *id;           /* As in JSON. */
    const char *title, *help; /* To be passed through gettext. */
    TuttiTask task;
    gboolean higher_is_better;
} TuttiMetricInfo;

const TuttiMetricInfo *tutti_metric_info(TuttiMetric metric);
gboolean tutti_metric_from_id(const char *id, TuttiMetric *metric, GError **error);

/* Whether the target is of the metric's task, and has the two classes and costs that it may need.
 */
gboolean tutti_metric_suits(TuttiMetric metric, const TuttiTarget *target);

/* MSE or accuracy. */
TuttiMetric tutti_metric_default(TuttiTask task);

/* How much better `score` is than `other`: negative where it is worse. */
double tutti_metric_gain(TuttiMetric metric, double score, double other);

typedef struct {
    gsize n_rows;
    guint n_classes;       /* 0 for numbers. */
    double *values;        /* Numbers: NaN where there is no prediction. */
    gint32 *labels;        /* Classes: the vote, or -1 where there is no prediction. */
    double *probabilities; /* n_rows × n_classes by row; NULL where only labels are known. */
    double *shares;        /* Only the baseline's: the probabilities of every row alike. */
} TuttiPredictions;

/* Whether the row has a prediction. */
static inline gboolean
tutti_predictions_cover(const TuttiPredictions *self, gsize row)
{
    return self->n_classes == 0 ? !isnan(self->values[row]) : self->labels[row] >= 0;
}

/* A row's probabilities; NULL where only labels are known. */
static inline const double *
tutti_predictions_row(const TuttiPredictions *self, gsize row)
{
    return self->probabilities != NULL ? self->probabilities + row * self->n_classes : self->shares;
}

/* A label alone counts as probability 1. */
static inline double
tutti_predictions_probability(const TuttiPredictions *self, gsize row, guint class_index)
{
    const double *known = tutti_predictions_row(self, row);

    return known != NULL ? known[class_index] : self->labels[row] == (gint32)class_index;
}

/* The first of the largest. */
static inline guint
tutti_most_probable(const double *probabilities, guint n_classes)
{
    double largest = probabilities[0];
    guint top = 0;

    for (guint k = 1; k < n_classes; k++) {
        top += (k - top) & -(guint)(probabilities[k] > largest);
        largest = MAX(largest, probabilities[k]);
    }
    return top;
}

typedef struct {
    double of[TUTTI_N_METRICS]; /* NaN where undefined. */
} TuttiScores;

/* Every row must have a truth and a prediction. Fills `influence`, which may be NULL, with each
 * row's part in the sampling error of `metric`. The parts sum to 0, and the sum of their squares
 * estimates the score's variance. The result means nothing once `run` is cancelled. */
TuttiScores tutti_scores_measure(const TuttiTarget *target, const TuttiPredictions *predictions,
                                 TuttiMetric metric, double *influence, const TuttiRun *run);

/* One score, without the cost of the others. */
double tutti_score_measure(const TuttiTarget *target, const TuttiPredictions *predictions,
                           TuttiMetric metric, double *influence, const TuttiRun *run);
