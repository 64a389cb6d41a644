#pragma once

#include "engine/metrics/target.h"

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
    TUTTI_N_METRICS,
} TuttiMetric;

typedef struct {
    const char *id;           /* As in JSON. */
    const char *title, *help; /* To be passed through gettext. */
    TuttiTask task;
    gboolean higher_is_better;
} TuttiMetricInfo;

const TuttiMetricInfo *tutti_metric_info(TuttiMetric metric);
gboolean tutti_metric_from_id(const char *id, TuttiMetric *metric, GError **error);

typedef struct {
    gsize n_rows;
    guint n_classes;       /* 0 for numbers. */
    double *values;        /* Numbers: NaN where there is no prediction. */
    gint32 *labels;        /* Classes: the vote, or -1 where there is no prediction. */
    double *probabilities; /* n_rows × n_classes by row; NULL where only labels are known. */
} TuttiPredictions;

typedef struct {
    double of[TUTTI_N_METRICS]; /* NaN where undefined. */
} TuttiScores;

/* Every row must have a truth and a prediction. */
TuttiScores tutti_scores_compute(const TuttiTarget *target, const TuttiPredictions *predictions);
