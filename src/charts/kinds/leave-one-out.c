#include "charts/kinds/kinds.h"
#include "engine/inspect/diversity.h"
#include "present/score-text.h"

static void
add_change(TuttiChart *chart, TuttiPlot *plot, const TuttiComparison *comparison,
           const TuttiEntry *voter, guint at, double change)
{
    double gain = tutti_metric_gain(comparison->metric, change, 0);
    TuttiFigure amount = tutti_format_difference(comparison, change);
    const char *text = gain < 0 ? tutti_chart_print(chart, _("%s, worse without it"), amount.text)
                       : gain > 0
                           ? tutti_chart_print(chart, _("%s, better without it"), amount.text)
                           : _("No change");

    tutti_plot_add_bar(plot,
                       &(TuttiBar){{.ink = tutti_entry_ink(voter)}, at, change, .text = text});
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiEntry *plain = tutti_plain_combination(comparison);
    const char *metric = _(tutti_metric_info(comparison->metric)->title);
    g_autofree double *changes = tutti_leave_one_out_new(comparison, run, error);
    TuttiChart *chart;
    TuttiPlot *plot;

    if (changes == NULL)
        return NULL;
    chart = tutti_chart_begin(analysis, _("Leaving out one model"));
    plot = tutti_chart_add_plot(
        chart, NULL,
        &(TuttiAxis){tutti_chart_print(chart, _("Change in %s"), metric),
                     .unit = tutti_metric_unit(comparison->metric)},
        &(TuttiAxis){.categories = tutti_entries_list_titles(chart, comparison->voters)});
    for (guint i = 0; i < comparison->voters->len; i++)
        add_change(chart, plot, comparison, comparison->voters->pdata[i], i, changes[i]);
    tutti_plot_add_rule(plot, &(TuttiPlotRule){{.ink = TUTTI_INK_MUTED}, TUTTI_RULE_VERTICAL, 0});
    tutti_chart_set_subtitle(
        chart,
        /* Translators: the rule, such as “Soft vote”, then a metric and its value. */
        _("%1$s of all models: %2$s %3$s. Each bar is the change without that model."),
        tutti_entry_title(plain), metric,
        tutti_format_score(comparison, plain, comparison->metric).text);
    return chart;
}

const TuttiChartKind tutti_leave_one_out_chart = {
    .id = "leave-one-out",
    .title = N_("Leaving out one model"),
    .help = N_("The models are combined with equal weights, once without each of them. A model "
               "that the combination does better without is a candidate for leaving the vote, "
               "though a small change may be chance."),
    .panel = "voting",
    .why_not = tutti_needs_scored_voters,
    .build = build,
};
