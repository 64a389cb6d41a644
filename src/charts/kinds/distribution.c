#include "charts/kinds/kinds.h"
#include "engine/table/levels.h"
#include "engine/table/summary.h"
#include "present/findings.h"

#define MOST_BARS 30

typedef struct {
    const char *name;
    gsize count;
} Level;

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

    return column != NULL && column->n_missing == column->n_rows ? _("This column is empty.")
                                                                 : NULL;
}

static void
add_histogram(TuttiChart *chart, TuttiAxis axis, const double *values, gsize n, double mean)
{
    TuttiDistribution bins = tutti_distribution(values, n);
    TuttiFigure (*format)(double) =
        axis.unit == TUTTI_UNIT_DATE ? tutti_format_date : tutti_format_number;
    TuttiPlot *plot;

    /* A lone bar should not fill the plot. */
    if (bins.n_bins == 1) {
        axis.min = bins.start - 3 * bins.width;
        axis.max = bins.start + 4 * bins.width;
    }
    plot = tutti_chart_add_plot(chart, NULL, &axis, &(TuttiAxis){_("Rows"), .whole = TRUE});

    for (guint i = 0; i < bins.n_bins; i++) {
        double from = bins.start + i * bins.width;
        const char *tip = tutti_chart_print(
            chart, "%s\n%s",
            tutti_chart_print(chart, _("From %1$s to %2$s"), format(from).text,
                              format(from + bins.width).text),
            tutti_chart_print(chart, _("Rows: %s"), tutti_format_count(bins.counts[i]).text));

        tutti_plot_add_bar(plot, &(TuttiBar){.at = from + bins.width / 2,
                                             .value = (double)bins.counts[i],
                                             .thickness = bins.width,
                                             .tip = tip});
    }
    tutti_plot_add_rule(
        plot, &(TuttiPlotRule){
                  {tutti_chart_print(chart, _("Mean, %s"), format(mean).text), TUTTI_INK_TEXT, 1},
                  TUTTI_RULE_VERTICAL,
                  mean});
}

static int
compare_counts(gconstpointer a, gconstpointer b, gpointer unused)
{
    gsize first = ((const Level *)a)->count, second = ((const Level *)b)->count;

    return (first < second) - (first > second);
}

static void
add_counts(TuttiChart *chart, Level *levels, guint n_levels, gsize n_rows)
{
    guint n = MIN(n_levels, MOST_BARS);
    const char *names[MOST_BARS + 1] = {NULL};
    TuttiPlot *plot;

    if (n < n_levels) {
        g_qsort_with_data(levels, (int)n_levels, sizeof *levels, compare_counts, NULL);
        tutti_chart_set_subtitle(
            chart,
            g_dngettext(GETTEXT_PACKAGE, "The %1$u commonest of %2$s different value.",
                        "The %1$u commonest of %2$s different values.", n_levels),
            n, tutti_format_count(n_levels).text);
    }
    for (guint i = 0; i < n; i++)
        names[i] = levels[i].name;
    plot = tutti_chart_add_plot(chart, NULL, &(TuttiAxis){_("Rows"), .whole = TRUE},
                                &(TuttiAxis){.categories = names});
    for (guint i = 0; i < n; i++) {
        double count = (double)levels[i].count;
        const char *text =
            tutti_chart_print(chart, "%s  (%s)", tutti_format_count(levels[i].count).text,
                              tutti_format_percent(count / (double)n_rows).text);

        tutti_plot_add_bar(plot, &(TuttiBar){.at = i, .value = count, .text = text});
    }
}

static void
add_target(TuttiChart *chart, const TuttiComparison *comparison)
{
    const TuttiTarget *target = comparison->target;
    g_autofree Level *levels = g_new(Level, target->n_classes);

    tutti_chart_take_subtitle(chart, tutti_finding_data(comparison));
    for (guint i = 0; i < target->n_classes; i++)
        levels[i] = (Level){target->class_names[i],
                            llround(comparison->class_shares[i] * (double)target->n_rows)};
    if (target->task == TUTTI_TASK_REGRESSION)
        add_histogram(chart, (TuttiAxis){target->name}, target->values, target->n_rows,
                      comparison->mean);
    else
        add_counts(chart, levels, target->n_classes, target->n_rows);
}

static void
add_labels(TuttiChart *chart, const TuttiColumn *column)
{
    g_autoptr(TuttiLevels) found = tutti_column_levels(column, G_MAXUINT);
    g_autofree Level *levels = g_new(Level, found->n_levels);

    for (guint i = 0; i < found->n_levels; i++)
        levels[i] = (Level){found->labels[i], found->counts[i]};
    add_counts(chart, levels, found->n_levels, column->n_rows - column->n_missing);
}

static void
add_column(TuttiChart *chart, const TuttiColumn *column)
{
    TuttiAxis axis = {column->name, .unit = column->type == TUTTI_COLUMN_DATE ? TUTTI_UNIT_DATE
                                                                              : TUTTI_UNIT_NUMBER};

    tutti_chart_set_subtitle(chart, _("Rows with a value: %1$s. Missing: %2$s."),
                             tutti_format_count(column->n_rows - column->n_missing).text,
                             tutti_format_count(column->n_missing).text);
    if (column->numbers != NULL)
        add_histogram(chart, axis, column->numbers, column->n_rows,
                      tutti_column_summarize(column).mean);
    else
        add_labels(chart, column);
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiColumn *column = find_column(analysis, view);
    g_autofree char *title =
        g_strdup_printf(_("Distribution of %s"),
                        column != NULL ? column->name : analysis->comparison->target->name);
    TuttiChart *chart = tutti_chart_begin(analysis, title);

    if (column != NULL)
        add_column(chart, column);
    else
        add_target(chart, analysis->comparison);
    return chart;
}

const TuttiChartKind tutti_distribution_chart = {
    .id = "distribution",
    .title = N_("Distribution"),
    .help = N_("How many rows have each value. The more a target is spread out, the larger the "
               "error of guessing its mean."),
    .panel = "data",
    .uses = TUTTI_USES_COLUMN,
    .why_not = why_not,
    .build = build,
};
