#include "charts/kinds/column-bars.h"
#include "present/findings.h"

/* NULL for the target. */
static const TuttiColumn *
find_column(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiJoin *join = analysis->join;
    int index = view->column != NULL ? tutti_table_find(join->table, view->column) : -1;

    if (analysis->comparison->baseline != NULL && (index < 0 || index == join->target_column))
        return NULL;
    return &join->table->columns[index >= 0 ? (guint)index : join->table->n_columns - 1];
}

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiColumn *column = find_column(analysis, view);

    for (gsize row = 0; column != NULL && row < column->n_rows; row++)
        if (!tutti_column_is_missing(column, row) && !tutti_join_leaves_out(analysis->join, row))
            return NULL;
    return column != NULL ? _("This column is empty.") : NULL;
}

static void
add_target(TuttiChart *chart, const TuttiComparison *comparison)
{
    const TuttiTarget *target = comparison->target;
    TuttiCounted counted = {
        target->name, {comparison->rows, comparison->n_rows}, .are_classes = target->n_classes > 0};

    tutti_chart_take_subtitle(chart, tutti_finding_data(comparison));
    if (target->task == TUTTI_TASK_REGRESSION)
        tutti_chart_add_histogram(chart, &counted, TUTTI_UNIT_NUMBER, target->values);
    else
        tutti_chart_add_counts(chart, &counted, target->classes, target->class_names,
                               target->n_classes);
}

static void
add_column(TuttiChart *chart, const TuttiJoin *join, const TuttiColumn *column)
{
    gsize n_kept = join->table->n_rows - join->n_left_out, n_missing = 0;
    guint32 *rows = tutti_chart_keep(chart, g_new(guint32, n_kept));
    double *numbers =
        column->numbers != NULL ? tutti_chart_keep(chart, g_new(double, n_kept)) : NULL;
    g_autofree gint32 *codes = numbers == NULL ? g_new(gint32, n_kept) : NULL;
    TuttiCounted counted = {column->name, {rows}, join->target->n_known > 0 ? join->target : NULL};

    for (gsize row = 0; row < column->n_rows; row++) {
        if (tutti_join_leaves_out(join, row))
            continue;
        if (numbers != NULL)
            numbers[counted.rows.n] = column->numbers[row];
        else
            codes[counted.rows.n] = column->codes[row];
        rows[counted.rows.n++] = row;
        n_missing += tutti_column_is_missing(column, row);
    }
    tutti_chart_set_subtitle(chart, _("Rows with a value: %1$s. Missing: %2$s."),
                             tutti_format_count(n_kept - n_missing).text,
                             tutti_format_count(n_missing).text);
    if (numbers != NULL)
        tutti_chart_add_histogram(
            chart, &counted,
            column->type == TUTTI_COLUMN_DATE ? TUTTI_UNIT_DATE : TUTTI_UNIT_NUMBER, numbers);
    else
        tutti_chart_add_counts(chart, &counted, codes, column->levels, column->n_levels);
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiColumn *column = find_column(analysis, view);
    const TuttiTarget *target = analysis->join->target;
    g_autofree char *title =
        column != NULL && target->n_known > 0
            /* Translators: the title of a chart: the target's name, then a column's. */
            ? g_strdup_printf(_("%1$s by %2$s"), target->name, column->name)
            : g_strdup_printf(_("Distribution of %s"),
                              column != NULL ? column->name : target->name);
    TuttiChart *chart = tutti_chart_begin(analysis, title);

    if (column != NULL)
        add_column(chart, analysis->join, column);
    else
        add_target(chart, analysis->comparison);
    return chart;
}

const TuttiChartKind tutti_distribution_chart = {
    .id = "distribution",
    .title = N_("Distribution"),
    .help = N_("How many rows have each value. The more a target is spread out, the larger the "
               "error of guessing its mean. Choose another column to see the target against it."),
    .panel = "data",
    .uses = TUTTI_USES_COLUMN,
    .why_not = why_not,
    .build = build,
};
