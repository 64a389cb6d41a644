#include "app/panels/baseline/baseline-scores.h"

#include "app/widgets/score-text.h"

#include <glib/gi18n-lib.h>

enum {
    COLUMN_NAME,
    COLUMN_SCORE,
    COLUMN_INTERVAL,
    COLUMN_ERROR_LEFT,
};

static double
number(gpointer data, gsize row, guint column)
{
    const TuttiComparison *comparison = data;
    const TuttiEntry *entry = comparison->entries->pdata[row];

    if (column == COLUMN_ERROR_LEFT)
        return tutti_comparison_error_left(comparison, entry);
    return column == COLUMN_SCORE ? entry->scores.of[comparison->metric]
                                  : entry->against_baseline[0];
}

static void
cell(gpointer data, gsize row, guint column, GString *out)
{
    const TuttiComparison *comparison = data;
    const TuttiEntry *entry = comparison->entries->pdata[row];

    if (column == COLUMN_NAME)
        g_string_append(out, tutti_entry_title(entry));
    else if (column == COLUMN_SCORE)
        g_string_append(out, tutti_format_score(comparison, entry, comparison->metric).text);
    else if (column == COLUMN_INTERVAL)
        tutti_append_interval(out, entry);
    else
        g_string_append(out, tutti_format_percent(number(data, row, column)).text);
}

static gboolean
is_best(gpointer data, gsize row, guint column)
{
    const TuttiComparison *comparison = data;

    return comparison->entries->pdata[row] == tutti_comparison_leader(comparison);
}

TuttiTableSource *
tutti_baseline_scores_new(TuttiComparison *comparison)
{
    static const TuttiTableCells cells = {cell, number, is_best,
                                          (GDestroyNotify)tutti_comparison_unref};
    const TuttiMetricInfo *metric = tutti_metric_info(comparison->metric);
    TuttiTableSource *source =
        tutti_table_source_new(&cells, tutti_comparison_ref(comparison),
                               comparison->entries->len - comparison->combined->len);

    tutti_table_source_add_column(source, _("Model"), NULL, FALSE);
    tutti_table_source_add_column(source, _(metric->title), _(metric->help), TRUE);
    /* xgettext:no-c-format */
    tutti_table_source_add_column(source, _("Minus the Baseline (95% Interval)"),
                                  _("The range in which the difference from the baseline "
                                    "plausibly lies. If it holds 0, there may be no difference."),
                                  TRUE);
    tutti_table_source_add_column(source, _("Error Left"),
                                  _("The model’s squared error as a share of the baseline’s."),
                                  TRUE);
    return source;
}
