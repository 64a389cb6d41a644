#include "charts/kinds/intervals.h"
#include "charts/kinds/kinds.h"
#include "present/findings.h"
#include "present/score-text.h"

/* Past this a percentage says less than the MSE itself. */
#define LARGEST_SHARE 100

static const char *
print_value(TuttiChart *chart, const TuttiComparison *comparison, const TuttiEntry *entry)
{
    TuttiFigure mse = tutti_format_score(comparison, entry, TUTTI_METRIC_MSE);
    double left = tutti_comparison_error_left(comparison, entry, TUTTI_METRIC_MSE);

    if (!(left <= LARGEST_SHARE))
        return tutti_chart_print(chart, "%s", mse.text);
    return tutti_chart_print(chart, "%s  (%s)", mse.text, tutti_format_percent(left).text);
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    g_autoptr(GPtrArray) entries = tutti_entries_rank(comparison, comparison->singles);
    TuttiChart *chart = tutti_chart_begin(analysis, _("MSE left by each model"));
    const char *variance = tutti_chart_print(
        chart, _("Error of guessing the mean: Var(y) = %s"),
        tutti_format_metric(comparison, TUTTI_METRIC_MSE, comparison->variance).text);
    g_autofree char *worked = tutti_finding_worked_r2(comparison, NULL);
    TuttiPlot *plot;

    g_ptr_array_add(entries, (gpointer)comparison->baseline);
    plot = tutti_chart_add_plot(
        chart, NULL, &(TuttiAxis){_("Mean squared error (MSE)"), .from_zero = TRUE},
        &(TuttiAxis){.categories = tutti_entries_list_titles(chart, entries)});
    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];

        tutti_plot_add_score(chart, plot, comparison, entry, TUTTI_METRIC_MSE, i,
                             print_value(chart, comparison, entry));
    }
    tutti_plot_add_rule(plot, &(TuttiPlotRule){{variance, TUTTI_INK_MUTED, 1},
                                               TUTTI_RULE_VERTICAL,
                                               comparison->variance});
    if (worked != NULL)
        tutti_chart_set_subtitle(chart, _("%1$s: %2$s"),
                                 tutti_entry_title(tutti_comparison_leader(comparison)), worked);
    return chart;
}

const TuttiChartKind tutti_mse_bars_chart = {
    .id = "mse-bars",
    .title = N_("MSE left by each model"),
    .help = N_("An MSE means nothing alone, since it depends on the target’s units. Set against "
               "Var(y), the error of always guessing the mean, it gives the share of that error "
               "that a model leaves. R² is the share that it removes. Where a whisker crosses the "
               "dashed line, the difference from the baseline could be chance."),
    .panel = "baseline",
    .why_not = tutti_needs_number_members,
    .build = build,
};
