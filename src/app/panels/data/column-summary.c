#include "app/panels/data/column-summary.h"

#include "engine/import/roles/table-part.h"
#include "engine/table/summary.h"

#include <glib/gi18n-lib.h>

static char *
describe_values(const TuttiColumn *column)
{
    TuttiSummary summary = tutti_column_summarize(column);

    if (column->type == TUTTI_COLUMN_NUMBER)
        return g_strdup_printf(_("%1$s to %2$s, mean %3$s, median %4$s"),
                               tutti_format_within(summary.min, summary.min, summary.max).text,
                               tutti_format_within(summary.max, summary.min, summary.max).text,
                               tutti_format_within(summary.mean, summary.min, summary.max).text,
                               tutti_format_within(summary.median, summary.min, summary.max).text);
    if (column->type == TUTTI_COLUMN_DATE)
        return g_strdup_printf(_("%1$s to %2$s"), tutti_format_date(summary.min).text,
                               tutti_format_date(summary.max).text);
    if (summary.n_distinct > summary.n_top)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s different value",
                                           "%s different values", summary.n_distinct),
                               tutti_format_count(summary.n_distinct).text);

    GString *list = g_string_new(NULL);

    for (guint i = 0; i < summary.n_top; i++)
        g_string_append_printf(list, "%s%s (%s)", i > 0 ? ", " : "", summary.top[i].label,
                               tutti_format_count(summary.top[i].count).text);
    return g_strdelimit(g_string_free(list, FALSE), "\r\n", ' ');
}

static char *
summarise(const TuttiColumn *column)
{
    if (column->n_missing == column->n_rows)
        return g_strdup(_("Every value is missing"));

    g_autofree char *values = describe_values(column);

    if (column->n_missing == 0)
        return g_steal_pointer(&values);
    /* Translators: a summary such as “2 to 9, mean 5”, then a count of missing values. */
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%1$s · %2$s missing",
                                       "%1$s · %2$s missing", column->n_missing),
                           values, tutti_format_count(column->n_missing).text);
}

GPtrArray *
tutti_column_summaries(const TuttiJoin *join, const TuttiRun *run)
{
    g_autoptr(GArray) kept = tutti_join_list_kept(join);
    GPtrArray *summaries = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < join->table->n_columns && !tutti_run_is_cancelled(run); i++) {
        const TuttiColumn *whole = &join->table->columns[i];
        TuttiColumn part = kept != NULL
                               ? tutti_column_select(whole, (guint32 *)kept->data, kept->len)
                               : (TuttiColumn){NULL};

        g_ptr_array_add(summaries, summarise(kept != NULL ? &part : whole));
        tutti_column_clear(&part);
    }
    return summaries;
}
