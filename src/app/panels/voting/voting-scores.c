#include "app/panels/voting/voting-tables.h"
#include "app/widgets/score-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    COLUMN_NAME,
    COLUMN_CHOSEN,
    COLUMN_INTERVAL,
    FIRST_OTHER_COLUMN,
};

/* TUTTI_N_METRICS for the column after the last metric's, which counts ties. */
static TuttiMetric
metric_of_column(const TuttiComparison *comparison, guint column)
{
    guint next = FIRST_OTHER_COLUMN;

    if (column < FIRST_OTHER_COLUMN)
        return comparison->metric;
    for (TuttiMetric metric = 0; metric < TUTTI_N_METRICS; metric++) {
        if (metric != comparison->metric &&
            tutti_metric_info(metric)->task == comparison->target->task && next++ == column)
            return metric;
    }
    return TUTTI_N_METRICS;
}

static double
number(gpointer data, gsize row, guint column)
{
    const TuttiComparison *comparison = data;
    const TuttiEntry *entry = comparison->entries->pdata[row];
    TuttiMetric metric = metric_of_column(comparison, column);

    if (column == COLUMN_INTERVAL)
        return entry->against_baseline[0];
    if (metric == TUTTI_N_METRICS)
        return entry->combiner != NULL ? (double)entry->n_ties : NAN;
    return entry->scores.of[metric];
}

static void
cell(gpointer data, gsize row, guint column, GString *out)
{
    const TuttiComparison *comparison = data;
    const TuttiEntry *entry = comparison->entries->pdata[row];
    TuttiMetric metric = metric_of_column(comparison, column);

    if (column == COLUMN_NAME)
        g_string_append(out, tutti_entry_title(entry));
    else if (column == COLUMN_INTERVAL)
        tutti_append_interval(out, entry);
    else if (metric == TUTTI_N_METRICS)
        g_string_append(out, tutti_format_number(number(data, row, column)).text);
    else
        g_string_append(out, tutti_format_score(comparison, entry, metric).text);
}

static gboolean
is_best_of_column(gpointer data, gsize row, guint column)
{
    const TuttiComparison *comparison = data;
    TuttiMetric metric = metric_of_column(comparison, column);
    double own = number(data, row, column);

    if (column == COLUMN_INTERVAL || metric == TUTTI_N_METRICS || isnan(own))
        return FALSE;
    for (guint other = 0; other < comparison->entries->len; other++) {
        if (tutti_metric_gain(metric, number(data, other, column), own) > 0)
            return FALSE;
    }
    return TRUE;
}

static void
add_metric_column(TuttiTableSource *source, TuttiMetric metric)
{
    const TuttiMetricInfo *info = tutti_metric_info(metric);

    tutti_table_source_add_column(source, _(info->title), _(info->help), TRUE);
}

TuttiTableSource *
tutti_voting_scores_new(TuttiComparison *comparison)
{
    static const TuttiTableCells cells = {cell, number, is_best_of_column,
                                          (GDestroyNotify)tutti_comparison_unref};
    TuttiTableSource *source =
        tutti_table_source_new(&cells, tutti_comparison_ref(comparison), comparison->entries->len);

    tutti_table_source_add_column(source, _("Model"), NULL, FALSE);
    add_metric_column(source, comparison->metric);
    tutti_table_source_add_column(source, _("Minus Baseline"),
                                  /* xgettext:no-c-format */
                                  _("The 95% interval of the score to the left, minus the "
                                    "baseline’s. If it holds 0, there may be no difference."),
                                  TRUE);
    while (metric_of_column(comparison, source->headings->len) != TUTTI_N_METRICS)
        add_metric_column(source, metric_of_column(comparison, source->headings->len));
    if (comparison->target->task == TUTTI_TASK_CLASSIFICATION)
        tutti_table_source_add_column(source, _("Ties"),
                                      _("Rows on which two classes came out level. The one with "
                                        "more probability in all then wins, or else the first."),
                                      TRUE);
    return source;
}
