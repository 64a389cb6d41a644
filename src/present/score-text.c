#include "present/score-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MOST_DECIMALS 7
#define LARGEST_IN_FULL 1e12
#define WITH_EXPONENT (-1) /* In place of a number of decimals. */
/* Up to here, one decimal of a percentage shows a single row. */
#define MOST_ROWS_FOR_ONE_DECIMAL 1000
/* A difference this far below the last decimal is rounding, or as good as none. */
#define MOST_EXTRA_DECIMALS 2

gboolean
tutti_metric_is_percent(TuttiMetric metric)
{
    return metric == TUTTI_METRIC_ACCURACY || metric == TUTTI_METRIC_BALANCED_ACCURACY ||
           metric == TUTTI_METRIC_PRECISION || metric == TUTTI_METRIC_RECALL;
}

static double
error_of(TuttiMetric metric, double score)
{
    return fabs(tutti_difference_of_perfect(metric, score));
}

/* The smallest error above 0 of the comparison's entries, else that of `value`. */
static double
find_least_error(const TuttiComparison *comparison, TuttiMetric metric, double value)
{
    double least = INFINITY;

    for (guint i = 0; comparison != NULL && i < comparison->entries->len; i++) {
        const TuttiEntry *entry = comparison->entries->pdata[i];
        double error = error_of(metric, entry->scores.of[metric]);

        if (error > 0)
            least = fmin(least, error);
    }
    if (isinf(least))
        least = error_of(metric, value);
    return least > 0 && isfinite(least) ? least : 1;
}

/* An error in the target's unit keeps four digits. No percentage is rounded up to 100. */
static int
count_decimals(const TuttiComparison *comparison, TuttiMetric metric, double value)
{
    double least = find_least_error(comparison, metric, value);
    int magnitude = (int)floor(log10(least));

    if (tutti_metric_is_percent(metric)) {
        int usual = comparison != NULL && comparison->n_rows > MOST_ROWS_FOR_ONE_DECIMAL ? 2 : 1;

        return -magnitude - 2 > MOST_DECIMALS ? usual : MAX(-magnitude - 2, usual);
    }
    /* The cost of a row is usually below 1, and then reads like a Brier score. */
    if (metric == TUTTI_METRIC_COST && magnitude < 0 && magnitude >= -3)
        return 4;
    if (metric == TUTTI_METRIC_MSE || metric == TUTTI_METRIC_RMSE || metric == TUTTI_METRIC_MAE ||
        metric == TUTTI_METRIC_COST)
        return least >= LARGEST_IN_FULL ? WITH_EXPONENT : MAX(3 - magnitude, 0);
    return 4;
}

static TuttiFigure
format_in_unit(TuttiMetric metric, double value, int decimals)
{
    if (decimals == WITH_EXPONENT)
        return tutti_format_beside(value, 4, LARGEST_IN_FULL);
    if (decimals > MOST_DECIMALS || fabs(value) > LARGEST_IN_FULL)
        return tutti_format_number(value);
    return tutti_format_fixed(tutti_metric_is_percent(metric) ? 100 * value : value, decimals);
}

TuttiFigure
tutti_format_metric(const TuttiComparison *comparison, TuttiMetric metric, double value)
{
    TuttiFigure figure = format_in_unit(metric, value, count_decimals(comparison, metric, value));

    if (tutti_metric_is_percent(metric) && isfinite(value))
        g_strlcat(figure.text, "%", sizeof figure.text);
    return figure;
}

TuttiFigure
tutti_format_score(const TuttiComparison *comparison, const TuttiEntry *entry, TuttiMetric metric)
{
    return tutti_format_metric(comparison, metric, entry->scores.of[metric]);
}

static gboolean
shows_in(TuttiMetric metric, double difference, int decimals)
{
    return strpbrk(format_in_unit(metric, difference, decimals).text, "123456789") != NULL;
}

gboolean
tutti_difference_shows(const TuttiComparison *comparison, double difference)
{
    return shows_in(comparison->metric, difference,
                    count_decimals(comparison, comparison->metric, NAN));
}

static int
count_difference_decimals(const TuttiComparison *comparison, double difference)
{
    int usual = count_decimals(comparison, comparison->metric, NAN);

    for (int decimals = usual; decimals <= MIN(usual + MOST_EXTRA_DECIMALS, MOST_DECIMALS);
         decimals++)
        if (shows_in(comparison->metric, difference, decimals))
            return decimals;
    return usual;
}

static TuttiFigure
format_signed(TuttiMetric metric, double difference, int decimals)
{
    TuttiFigure figure = format_in_unit(metric, difference, decimals), size = figure;

    if (difference > 0 && shows_in(metric, difference, decimals))
        g_snprintf(figure.text, sizeof figure.text, "+%.40s", size.text);
    return figure;
}

static TuttiFigure
format_with_points(TuttiMetric metric, double difference, int decimals)
{
    TuttiFigure figure = format_signed(metric, difference, decimals);

    if (tutti_metric_is_percent(metric) && isfinite(difference))
        /* Translators: percentage points, straight after a number. */
        g_strlcat(figure.text, C_("unit", " pp"), sizeof figure.text);
    return figure;
}

TuttiFigure
tutti_format_difference(const TuttiComparison *comparison, double difference)
{
    return format_with_points(comparison->metric, difference,
                              count_difference_decimals(comparison, difference));
}

char *
tutti_interval_dup_text(const TuttiComparison *comparison, const double interval[2],
                        const TuttiEntry *reference)
{
    TuttiMetric metric = comparison->metric;
    guint better = tutti_metric_info(metric)->higher_is_better;
    double perfect = tutti_difference_of_perfect(metric, reference->scores.of[metric]);
    int decimals = MAX(count_difference_decimals(comparison, interval[0]),
                       count_difference_decimals(comparison, interval[1]));

    if (isnan(interval[0]))
        return g_strdup(tutti_format_number(NAN).text);
    if (tutti_metric_gain(metric, interval[better], perfect) >= 0)
        /* Translators: an interval that has only one end. */
        return g_strdup_printf(_("%s or better"),
                               tutti_format_difference(comparison, interval[!better]).text);
    /* Translators: the two ends of an interval. */
    return g_strdup_printf(_("%1$s to %2$s"), format_signed(metric, interval[0], decimals).text,
                           format_with_points(metric, interval[1], decimals).text);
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
