#include "present/score-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MOST_DECIMALS 6
#define LARGEST_IN_FULL 1e12

/* Enough for four digits of the smallest error. */
static double
count_decimals(const TuttiComparison *comparison, TuttiMetric metric)
{
    double least = INFINITY;

    if ((comparison->target->task == TUTTI_TASK_CLASSIFICATION && metric != TUTTI_METRIC_COST) ||
        metric == TUTTI_METRIC_R2)
        return 4;
    for (guint i = 0; i < comparison->entries->len; i++) {
        double error = ((const TuttiEntry *)comparison->entries->pdata[i])->scores.of[metric];

        if (error > 0)
            least = fmin(least, error);
    }
    return fmax(3 - floor(log10(least)), 0);
}

TuttiFigure
tutti_format_score(const TuttiComparison *comparison, const TuttiEntry *entry, TuttiMetric metric)
{
    double score = entry->scores.of[metric];
    double decimals = count_decimals(comparison, metric);

    if (decimals > MOST_DECIMALS || fabs(score) > LARGEST_IN_FULL)
        return tutti_format_number(score);
    return tutti_format_fixed(score, (int)decimals);
}

TuttiFigure
tutti_format_difference_beside(double difference, double largest)
{
    TuttiFigure figure = tutti_format_beside(difference, 3, largest), size = figure;

    if (difference > 0)
        g_snprintf(figure.text, sizeof figure.text, "+%.40s", size.text);
    return figure;
}

char *
tutti_interval_dup_text(const TuttiComparison *comparison, const double interval[2],
                        const TuttiEntry *reference, double largest)
{
    TuttiMetric metric = comparison->metric;
    guint better = tutti_metric_info(metric)->higher_is_better;
    double perfect = tutti_difference_of_perfect(metric, reference->scores.of[metric]);

    if (isnan(interval[0]))
        return g_strdup(tutti_format_number(NAN).text);
    largest = fmax(largest, fmax(fabs(interval[0]), fabs(interval[1])));
    if (tutti_metric_gain(metric, interval[better], perfect) >= 0)
        /* Translators: an interval that has only one end. */
        return g_strdup_printf(_("%s or better"),
                               tutti_format_difference_beside(interval[!better], largest).text);
    /* Translators: the two ends of an interval. */
    return g_strdup_printf(_("%1$s to %2$s"),
                           tutti_format_difference_beside(interval[0], largest).text,
                           tutti_format_difference_beside(interval[1], largest).text);
}

char *
tutti_metric_dup_error_name(TuttiMetric metric)
{
    const TuttiMetricInfo *info =
        tutti_metric_info(metric == TUTTI_METRIC_R2 ? TUTTI_METRIC_MSE : metric);

    if (metric == TUTTI_METRIC_ACCURACY)
        return g_strdup(_("Error rate"));
    if (metric == TUTTI_METRIC_BALANCED_ACCURACY)
        return g_strdup(_("Balanced error"));
    return g_strdup_printf(info->higher_is_better ? "(1 − %s)" : "%s", _(info->title));
}
