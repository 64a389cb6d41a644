#include "engine/metrics/counts.h"

#include <math.h>

TuttiClassCounts *
tutti_counts_new(const TuttiTarget *target, const gint32 *labels)
{
    TuttiClassCounts *counts = g_new0(TuttiClassCounts, target->n_classes);
    g_autofree guint32 *by_truth = g_new0(guint32, 2 * target->n_classes);
    g_autofree guint32 *by_label = g_new0(guint32, target->n_classes);

    for (gsize row = 0; row < target->n_rows; row++) {
        by_truth[2 * target->classes[row] + (labels[row] == target->classes[row])]++;
        by_label[labels[row]]++;
    }
    for (guint k = 0; k < target->n_classes; k++)
        counts[k] = (TuttiClassCounts){by_truth[2 * k] + by_truth[2 * k + 1], by_label[k],
                                       by_truth[2 * k + 1]};
    return counts;
}

/* Balanced accuracy is the mean of the classes' recall, and macro F1 that of their F1. Both are a
 * class's right rows over this; a class for which it is 0 is left out of the mean. */
static double
denominator(const TuttiClassCounts *one, TuttiMetric metric)
{
    return metric == TUTTI_METRIC_F1_MACRO ? (one->actual + one->predicted) / 2 : one->actual;
}

static guint
count_averaged(const TuttiClassCounts *counts, guint n_classes, TuttiMetric metric)
{
    guint n_averaged = 0;

    for (guint k = 0; k < n_classes; k++)
        n_averaged += denominator(&counts[k], metric) > 0;
    return n_averaged;
}

double
tutti_counts_score(const TuttiClassCounts *counts, guint n_classes, TuttiMetric metric)
{
    double right = 0, rows = 0, ratios = 0;

    for (guint k = 0; k < n_classes; k++) {
        right += counts[k].right;
        rows += counts[k].actual;
        if (counts[k].right > 0)
            ratios += counts[k].right / denominator(&counts[k], metric);
    }
    return metric == TUTTI_METRIC_ACCURACY ? right / rows
                                           : ratios / count_averaged(counts, n_classes, metric);
}

void
tutti_counts_influence(const TuttiClassCounts *counts, const TuttiTarget *target,
                       const gint32 *labels, TuttiMetric metric, double *influence)
{
    double accuracy = tutti_counts_score(counts, target->n_classes, TUTTI_METRIC_ACCURACY);
    guint n_averaged = count_averaged(counts, target->n_classes, metric);
    g_autofree double *reward = g_new(double, target->n_classes);
    g_autofree double *cost = g_new(double, target->n_classes);

    for (guint k = 0; k < target->n_classes; k++) {
        double rows = MAX(denominator(&counts[k], metric), 0.5);

        if (metric == TUTTI_METRIC_ACCURACY) {
            reward[k] = 1.0 / target->n_rows;
            cost[k] = accuracy * reward[k];
        } else {
            /* A small class's rows vary less around its own ratio than around the true one. */
            reward[k] = 1 / (n_averaged * sqrt(rows * MAX(rows - 1, 0.5)));
            cost[k] = counts[k].right / rows * reward[k];
        }
    }
    for (gsize row = 0; row < target->n_rows; row++) {
        gint32 truth = target->classes[row];
        gint32 also_charged = metric == TUTTI_METRIC_F1_MACRO ? labels[row] : truth;

        influence[row] =
            (labels[row] == truth) * reward[truth] - (cost[truth] + cost[also_charged]) / 2;
    }
}
