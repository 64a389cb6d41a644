#include "app/widgets/score-text.h"

#include "present/findings.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MOST_DECIMALS 6
#define LARGEST_IN_FULL 1e12

/* Enough for four digits of the smallest error. */
static double
count_decimals(const TuttiComparison *comparison, TuttiMetric metric)
{
    double least = INFINITY;

    if (comparison->target->task == TUTTI_TASK_CLASSIFICATION || metric == TUTTI_METRIC_R2)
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

void
tutti_append_interval(GString *out, const TuttiEntry *entry)
{
    const double *ends = entry->against_baseline;
    double largest = fmax(fabs(ends[0]), fabs(ends[1]));

    if (isnan(ends[0])) {
        g_string_append(out, tutti_format_number(ends[0]).text);
        return;
    }
    /* Translators: the two ends of an interval. */
    g_string_append_printf(out, _("%1$s to %2$s"),
                           tutti_format_difference_beside(ends[0], largest).text,
                           tutti_format_difference_beside(ends[1], largest).text);
}
