#include "charts/kinds/intervals.h"
#include "charts/kinds/kinds.h"
#include "present/findings.h"
#include "present/score-text.h"

/* The baseline is in view while it trails the worst by no more than so many times their range. */
#define BASELINE_REACH 1.5
/* Scores that trail by more than so many times the verdict's interval would shrink it to a dot. */
#define VERDICT_REACH 12

static gboolean
is_baseline_far(const TuttiComparison *comparison, const GPtrArray *entries)
{
    double baseline = comparison->baseline->scores.of[comparison->metric];
    double least = INFINITY, most = -INFINITY;

    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        double gain =
            tutti_metric_gain(comparison->metric, entry->scores.of[comparison->metric], baseline);

        if (gain > 0) {
            least = fmin(least, gain);
            most = fmax(most, gain);
        }
    }
    return least < most && least > BASELINE_REACH * (most - least);
}

/* The better half are always in view. */
static gboolean
is_far(const TuttiComparison *comparison, const GPtrArray *entries, guint place)
{
    const TuttiVerdict *verdict = &comparison->verdict;
    const TuttiEntry *entry = entries->pdata[place];
    double reach = VERDICT_REACH * fmax(fabs(verdict->interval[0]), fabs(verdict->interval[1]));

    if (entry == comparison->baseline && is_baseline_far(comparison, entries))
        return TRUE;
    return 2 * place > entries->len && reach > 0 && entry != verdict->combined &&
           fabs(entry->scores.of[comparison->metric] -
                verdict->single->scores.of[comparison->metric]) > reach;
}

static GPtrArray *
rank_contenders(const TuttiComparison *comparison)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();

    for (guint i = 0; i < comparison->singles->len; i++)
        if (!((TuttiEntry *)comparison->singles->pdata[i])->member->is_in_sample)
            g_ptr_array_add(entries, comparison->singles->pdata[i]);
    g_ptr_array_extend(entries, comparison->combined, NULL, NULL);
    g_ptr_array_add(entries, (gpointer)comparison->baseline);
    return tutti_entries_rank(comparison, entries);
}

/* The verdict's interval is of a difference, so it is drawn from the best single model's score: it
 * crosses that line just where the verdict is unclear. */
static void
add_verdict(TuttiChart *chart, const TuttiComparison *comparison, TuttiBar *bar)
{
    const TuttiVerdict *verdict = &comparison->verdict;
    g_autofree char *interval = NULL;

    if (!tutti_bar_set_interval(chart, bar, verdict->single->scores.of[comparison->metric],
                                /* xgettext:no-c-format */
                                verdict->interval, _("95% interval against the best single model")))
        return;
    interval = tutti_interval_dup_text(comparison, verdict->interval, verdict->single);
    bar->tip = tutti_chart_print(
        chart, "%s\n%s", bar->tip,
        tutti_chart_print(chart, _("Difference from the best single model: %s (95%% interval)"),
                          interval));
}

static void
add_keys(TuttiChart *chart, const TuttiComparison *comparison, guint n_singles)
{
    tutti_chart_add_key(chart, &(TuttiStyle){_("Single model"), TUTTI_INK_MUTED}, TUTTI_GLYPH_DOT);
    if (comparison->voters->len < n_singles)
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
        tutti_chart_add_plot(chart, NULL, &(TuttiAxis){title, .unit = tutti_metric_unit(metric)},
                             &(TuttiAxis){.categories = tutti_entries_list_titles(chart, entries)});

    add_keys(chart, comparison, entries->len - comparison->combined->len - 1);
    if (best != NULL)
        tutti_plot_add_rule(plot, &(TuttiPlotRule){{_("Best single model"), TUTTI_INK_BASELINE, 1},
                                                   TUTTI_RULE_VERTICAL,
                                                   best->scores.of[metric]});
    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        TuttiBar bar = {{NULL, tutti_entry_ink(entry), tutti_entry_shape(entry),
                         entry->combiner == NULL && !entry->voting && entry != comparison->baseline,
                         .far = is_far(comparison, entries, i)},
                        i,
                        entry->scores.of[metric],
                        .dot = TRUE,
                        .text = tutti_chart_print(
                            chart, "%s", tutti_format_score(comparison, entry, metric).text),
                        .tip = tutti_chart_print_score_tip(chart, comparison, entry, metric)};

        if (entry == comparison->verdict.combined)
            add_verdict(chart, comparison, &bar);
        tutti_plot_add_bar(plot, &bar);
    }
    tutti_chart_take_subtitle(chart, tutti_finding_verdict(comparison));
    return chart;
}

const TuttiChartKind tutti_voting_chart = {
    .id = "voting",
    .title = N_("Combinations against single models"),
    .help = N_("Every model and every way of combining them, scored on the same rows, with the "
               "best at the top. The axis shows only the range of these scores, so small "
               "differences look large. The whisker is the verdict’s interval: where it crosses "
               "the dashed line, the best combination’s lead could be chance."),
    .panel = "voting",
    .why_not = tutti_needs_scored_voters,
    .build = build,
};
