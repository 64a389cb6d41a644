#include "charts/kinds/kinds.h"
#include "engine/combine/combiner.h"
#include "engine/inspect/diversity.h"

static void
add_scheme(TuttiChart *chart, const TuttiComparison *comparison, const TuttiEntry *scheme)
{
    const GPtrArray *voters = comparison->voters;
    TuttiPlot *plot = tutti_chart_add_plot(
        chart, tutti_entry_title(scheme),
        &(TuttiAxis){_("Share of the weight"), .unit = TUTTI_UNIT_PERCENT, .from_zero = TRUE},
        &(TuttiAxis){.categories = tutti_entries_list_titles(chart, voters)});

    tutti_plot_add_rule(plot, &(TuttiPlotRule){{_("Equal weight"), TUTTI_INK_BASELINE, 1},
                                               TUTTI_RULE_VERTICAL,
                                               1.0 / voters->len});
    for (guint i = 0; i < voters->len; i++)
        tutti_plot_add_bar(plot,
                           &(TuttiBar){{.ink = tutti_entry_ink(voters->pdata[i])},
                                       i,
                                       scheme->weights[i],
                                       .text = tutti_format_percent(scheme->weights[i]).text});
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiEntry *plain = tutti_plain_combination(comparison);
    TuttiChart *chart = tutti_chart_begin(analysis, _("Weights under each scheme"));
    guint n_weighted = 0;

    for (guint i = 0; i < comparison->combined->len; i++) {
        const TuttiEntry *entry = comparison->combined->pdata[i];

        if (entry->combiner->weigh != NULL) {
            add_scheme(chart, comparison, entry);
            n_weighted++;
        }
    }
    if (n_weighted == 0)
        add_scheme(chart, comparison, plain);
    tutti_chart_share_axes(chart, TRUE, TRUE);
    tutti_chart_set_subtitle(
        chart, _("How much each model counts. %1$s gives each the same weight, %2$s."),
        tutti_entry_title(plain), tutti_format_percent(1.0 / comparison->voters->len).text);
    return chart;
}

const TuttiChartKind tutti_weights_chart = {
    .id = "weights",
    .title = N_("Weights under each scheme"),
    .help = N_("These weights are fitted on all rows, and are the ones applied to new data. Scores "
               "use weights fitted on other rows than the one scored, so that no scheme sees the "
               "answer first."),
    .panel = "voting",
    .why_not = tutti_needs_voters,
    .build = build,
};
