#include "charts/kinds/kinds.h"
#include "present/findings.h"
#include "present/score-text.h"

/* The baseline is drawn while it trails the worst by no more than so many times their range. */
#define BASELINE_REACH 1.5

static GPtrArray *
rank_contenders(const TuttiComparison *comparison)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    double baseline = comparison->baseline->scores.of[comparison->metric];
    double least = INFINITY, most = -INFINITY;

    g_ptr_array_extend(entries, comparison->singles, NULL, NULL);
    g_ptr_array_extend(entries, comparison->combined, NULL, NULL);
    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        double gain =
            tutti_metric_gain(comparison->metric, entry->scores.of[comparison->metric], baseline);

        least = fmin(least, gain);
        most = fmax(most, gain);
    }
    if (least <= BASELINE_REACH * (most - least))
        g_ptr_array_add(entries, (gpointer)comparison->baseline);
    return tutti_entries_rank(comparison, entries);
}

static void
add_keys(TuttiChart *chart, const TuttiComparison *comparison)
{
    tutti_chart_add_key(chart, &(TuttiStyle){_("Single model"), TUTTI_INK_MUTED}, TUTTI_GLYPH_DOT);
    if (comparison->voters->len < comparison->singles->len)
        tutti_chart_add_key(chart,
                            &(TuttiStyle){_("Not in the vote"), TUTTI_INK_MUTED, .pale = TRUE},
                            TUTTI_GLYPH_DOT);
    tutti_chart_add_key(chart,
                        &(TuttiStyle){_("Combination"), TUTTI_INK_MUTED, TUTTI_COMBINER_SHAPE},
                        TUTTI_GLYPH_DOT);
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiEntry *best = tutti_comparison_best(comparison, comparison->singles);
    TuttiMetric metric = comparison->metric;
    const TuttiMetricInfo *info = tutti_metric_info(metric);
    g_autoptr(GPtrArray) entries = rank_contenders(comparison);
    TuttiChart *chart = tutti_chart_begin(analysis, _("Combinations against single models"));
    const char *title = tutti_chart_print(
        chart, info->higher_is_better ? _("%s (higher is better)") : _("%s (lower is better)"),
        _(info->title));
    TuttiPlot *plot =
        tutti_chart_add_plot(chart, NULL, &(TuttiAxis){title},
                             &(TuttiAxis){.categories = tutti_entries_list_titles(chart, entries)});

    add_keys(chart, comparison);
    if (best != NULL)
        tutti_plot_add_rule(plot, &(TuttiPlotRule){{_("Best single model"), TUTTI_INK_BASELINE, 1},
                                                   TUTTI_RULE_VERTICAL,
                                                   best->scores.of[metric]});
    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        gboolean combined = entry->combiner != NULL;

        tutti_plot_add_bar(
            plot,
            &(TuttiBar){{NULL, tutti_entry_ink(entry), tutti_entry_shape(entry),
                         !combined && !entry->voting && entry != comparison->baseline},
                        i,
                        entry->scores.of[metric],
                        .dot = TRUE,
                        .text = tutti_format_score(comparison, entry, metric).text,
                        .tip = tutti_chart_print_score_tip(chart, comparison, entry, metric)});
    }
    tutti_chart_take_subtitle(chart, tutti_finding_verdict(comparison));
    return chart;
}

const TuttiChartKind tutti_voting_chart = {
    .id = "voting",
    .title = N_("Combinations against single models"),
    .help = N_("Every model and every way of combining them, scored on the same rows, with the "
               "best at the top. The axis shows only the range of these scores, so small "
               "differences look large: the verdict says whether they are more than chance."),
    .panel = "voting",
    .why_not = tutti_needs_scored_voters,
    .build = build,
};
