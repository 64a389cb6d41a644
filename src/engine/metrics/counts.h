/* The metrics that need only labels: accuracy, balanced accuracy and macro F1. */
#pragma once

#include "engine/metrics/scores.h"

static inline gboolean
tutti_metric_counts_labels(TuttiMetric metric)
{
    return metric == TUTTI_METRIC_ACCURACY || metric == TUTTI_METRIC_BALANCED_ACCURACY ||
           metric == TUTTI_METRIC_F1_MACRO;
}

/* Rows of one class. They are doubles so that a sampled row can stand for several. */
typedef struct {
    double actual, predicted, right;
} TuttiClassCounts;

/* For each class. */
TuttiClassCounts *tutti_counts_new(const TuttiTarget *target, const gint32 *labels);

double tutti_counts_score(const TuttiClassCounts *counts, guint n_classes, TuttiMetric metric);

/* `influence` is as in tutti_scores_measure(). */
void tutti_counts_influence(const TuttiClassCounts *counts, const TuttiTarget *target,
                            const gint32 *labels, TuttiMetric metric, double *influence);
