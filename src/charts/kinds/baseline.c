#include "charts/kinds/intervals.h"
#include "charts/kinds/kinds.h"
#include "charts/layers/band.h"
#include "engine/uncertainty/band.h"
#include "present/findings.h"
#include "present/score-text.h"

static const char *
print_score(TuttiChart *chart, const TuttiComparison *comparison, const TuttiEntry *entry)
{
    return tutti_chart_print(chart, "%s %s", _(tutti_metric_info(comparison->metric)->title),
                             tutti_format_score(comparison, entry, comparison->metric).text);
}

static void
add_band(TuttiChart *chart, TuttiPlot *plot, const TuttiComparison *comparison,
         const TuttiEntry *entry, gboolean alone)
{
    TuttiBand *band = tutti_chart_alloc(chart, 1, sizeof *band);
    TuttiFigure level = tutti_format_percent(TUTTI_DEFAULT_LEVEL);
    TuttiStyle style = {NULL, alone ? tutti_entry_ink(entry) : TUTTI_INK_MUTED, .pale = TRUE};

    if (entry == comparison->baseline || entry->member->is_in_sample ||
        !tutti_band_fit(band, comparison, entry, TUTTI_DEFAULT_LEVEL))
        return;
    /* Translators: both are percentages. */
    style.label = alone ? tutti_chart_print(chart, _("%1$s interval · holds %2$s of held-out rows"),
                                            level.text, tutti_format_percent(band->coverage).text)
                        : tutti_chart_print(chart, _("%s interval"), level.text);
    tutti_plot_add_band(
        plot, &(TuttiPlotBand){style, TUTTI_BAND_POINTS, band->predicted, band->low, band->high});
}

static void
add_scatter(TuttiChart *chart, const TuttiComparison *comparison, const TuttiEntry *entry,
            gboolean alone)
{
    const char *name = tutti_entry_title(entry);
    const char *guess = tutti_chart_print(chart, _("Always guessing the mean, %s"),
                                          tutti_format_number(comparison->mean).text);
    TuttiPlot *plot =
        tutti_chart_add_plot(chart, alone ? NULL : name,
                             &(TuttiAxis){tutti_chart_print_actual(chart, comparison->target)},
                             &(TuttiAxis){tutti_chart_print_predicted(chart, comparison->target)});

    tutti_plot_set_note(plot, print_score(chart, comparison, entry));
    if (alone)
        tutti_chart_add_key(chart,
                            &(TuttiStyle){tutti_chart_print(chart, "%s · %s", name,
                                                            print_score(chart, comparison, entry)),
                                          tutti_entry_ink(entry)},
                            TUTTI_GLYPH_DOT);
    add_band(chart, plot, comparison, entry, alone);
    tutti_plot_add_points(plot, &(TuttiPoints){{name, tutti_entry_ink(entry), .unlisted = TRUE},
                                               comparison->n_rows,
                                               comparison->target->values,
                                               entry->member->predictions.values,
                                               comparison->rows,
                                               .borrowed = TRUE});
    tutti_plot_match_axes(plot);
    tutti_plot_add_rule(
        plot, &(TuttiPlotRule){{_("Perfect prediction"), TUTTI_INK_TEXT}, TUTTI_RULE_DIAGONAL});
    tutti_plot_add_rule(
        plot,
        &(TuttiPlotRule){{tutti_chart_print(chart, "%s · %s", guess,
                                            print_score(chart, comparison, comparison->baseline)),
                          TUTTI_INK_BASELINE, 1},
                         TUTTI_RULE_HORIZONTAL,
                         comparison->mean});
}

static TuttiChart *
build_for_numbers(TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiComparison *comparison = analysis->comparison;
    g_autoptr(GPtrArray) entries = tutti_shown_entries(comparison, view, TUTTI_MOST_SIDE_BY_SIDE);
    TuttiChart *chart = tutti_chart_begin(analysis, _("Predicted against actual"));

    for (guint i = 0; i < entries->len; i++)
        add_scatter(chart, comparison, entries->pdata[i], entries->len == 1);
    tutti_chart_share_axes(chart, TRUE, tutti_chart_has_alike_ranges(chart, FALSE));
    tutti_chart_take_subtitle(chart, tutti_finding_baseline(comparison, comparison->singles->len > 0
                                                                            ? entries->pdata[0]
                                                                            : NULL));
    tutti_chart_admit_limit(chart, comparison, view, entries->len);
    return chart;
}

static void
add_scores(TuttiChart *chart, const TuttiComparison *comparison, const GPtrArray *entries,
           TuttiMetric metric)
{
    const TuttiMetricInfo *info = tutti_metric_info(metric);
    TuttiUnit unit = tutti_metric_unit(metric);
    TuttiPlot *plot = tutti_chart_add_plot(
        chart, _(info->title),
        &(TuttiAxis){info->higher_is_better ? _("Higher is better") : _("Lower is better"),
                     .unit = unit, .from_zero = TRUE, .max = info->higher_is_better ? 1 : 0},
        &(TuttiAxis){.categories = tutti_entries_list_titles(chart, entries)});

    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];

        tutti_plot_add_score(chart, plot, comparison, entry, metric, i,
                             tutti_format_score(comparison, entry, metric).text);
    }
    tutti_plot_add_rule(
        plot, &(TuttiPlotRule){{_("Always guessing the class shares"), TUTTI_INK_MUTED, 1},
                               TUTTI_RULE_VERTICAL,
                               comparison->baseline->scores.of[metric]});
}

/* The chosen metric comes first, and two of the usual ones follow. */
static TuttiChart *
build_for_classes(TuttiAnalysis *analysis, const TuttiView *view)
{
    static const TuttiMetric usual[] = {TUTTI_METRIC_ACCURACY, TUTTI_METRIC_BRIER,
                                        TUTTI_METRIC_LOG_LOSS};
    const TuttiComparison *comparison = analysis->comparison;
    g_autoptr(GPtrArray) entries = tutti_entries_rank(comparison, comparison->singles);
    TuttiChart *chart = tutti_chart_begin(analysis, _("Scores against the baseline"));
    const TuttiEntry *shown =
        entries->len > 0 && !view->all_members ? tutti_shown_entry(comparison, view) : NULL;

    g_ptr_array_add(entries, (gpointer)comparison->baseline);
    add_scores(chart, comparison, entries, comparison->metric);
    for (guint i = 0, n_plots = 1; n_plots < G_N_ELEMENTS(usual); i++) {
        if (usual[i] != comparison->metric) {
            add_scores(chart, comparison, entries, usual[i]);
            n_plots++;
        }
    }
    tutti_chart_share_axes(chart, FALSE, TRUE);
    tutti_chart_take_subtitle(chart, tutti_finding_baseline(comparison, shown));
    return chart;
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    return analysis->comparison->target->task == TUTTI_TASK_REGRESSION
               ? build_for_numbers(analysis, view)
               : build_for_classes(analysis, view);
}

const TuttiChartKind tutti_baseline_chart = {
    .id = "baseline",
    .title = N_("Against the baseline"),
    .help = N_("The baseline ignores the features: it always guesses the mean, or the share of "
               "each class. A model is of use only where it does better. For numbers each dot is a "
               "row, and the nearer it lies to the diagonal the better it was predicted."),
    .panel = "baseline",
    .uses = TUTTI_USES_MEMBER,
    .why_not = tutti_needs_truth,
    .build = build,
};
