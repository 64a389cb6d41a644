/* The precision-recall and gains charts. Each marks where the entry's answers lie on its curve. */
#include "engine/metrics/curves.h"
#include "charts/kinds/deciding/kinds.h"
#include "engine/metrics/ranking.h"
#include "present/score-text.h"

#define TOP_PARTS 10

static TuttiPlot *
add_plot(TuttiChart *chart, const TuttiComparison *comparison, const TuttiEntry *entry,
         TuttiCurveKind kind, const char *x_title, const char *y_title)
{
    const TuttiTarget *target = comparison->target;
    const TuttiPredictions *predictions = &entry->member->predictions;
    g_autoptr(GArray) curve =
        tutti_threshold_curve(target, predictions, tutti_target_positive(target), kind);
    TuttiActions actions = tutti_actions_count(target, predictions->labels);
    TuttiCurvePoint chosen = tutti_curve_point(kind, actions);
    TuttiPlot *plot = tutti_chart_add_plot(
        chart, NULL, &(TuttiAxis){x_title, .unit = TUTTI_UNIT_PERCENT, .max = 1},
        &(TuttiAxis){y_title, .unit = TUTTI_UNIT_PERCENT, .max = 1});

    tutti_plot_add_curve(plot,
                         (TuttiLine){{tutti_entry_title(entry), tutti_entry_ink(entry)},
                                     .value_title = _("Threshold")},
                         curve);
    if (tutti_actions_n_acted(actions) > 0)
        tutti_plot_add_callout(
            plot, &(TuttiCallout){{.ink = TUTTI_INK_TEXT}, chosen.x, chosen.y, _("Its answers")});
    return plot;
}

static TuttiChart *
build_precision_recall(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run,
                       GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiEntry *entry = tutti_applied_entry(comparison, view);
    guint positive = tutti_target_positive(comparison->target);
    TuttiChart *chart = tutti_chart_begin(analysis, _("Precision against recall"));
    TuttiPlot *plot = add_plot(chart, comparison, entry, TUTTI_CURVE_PRECISION_RECALL, _("Recall"),
                               _("Precision"));

    tutti_plot_add_rule(plot, &(TuttiPlotRule){{_("Picking at random"), TUTTI_INK_BASELINE, 2},
                                               TUTTI_RULE_HORIZONTAL,
                                               comparison->class_shares[positive]});
    tutti_chart_set_subtitle(
        chart,
        _("In finding “%1$s”, %2$s has an average precision of %3$s, and picking at random %4$s."),
        comparison->target->class_names[positive], tutti_entry_title(entry),
        tutti_format_score(comparison, entry, TUTTI_METRIC_AVERAGE_PRECISION).text,
        tutti_format_metric(comparison, TUTTI_METRIC_AVERAGE_PRECISION,
                            comparison->class_shares[positive])
            .text);
    return chart;
}

static TuttiChart *
build_gains(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiEntry *entry = tutti_applied_entry(comparison, view);
    guint positive = tutti_target_positive(comparison->target);
    const char *name = comparison->target->class_names[positive];
    g_autoptr(TuttiRanking) ranking =
        tutti_ranking_new(comparison->target, &entry->member->predictions, positive);
    TuttiCurvePoint top = tutti_curve_point(
        TUTTI_CURVE_GAINS, tutti_ranking_act_on_top(ranking, comparison->n_rows / TOP_PARTS));
    TuttiChart *chart = tutti_chart_begin(analysis, _("Gains"));
    TuttiPlot *plot = add_plot(chart, comparison, entry, TUTTI_CURVE_GAINS,
                               _("Rows acted on, most probable first"),
                               tutti_chart_print(chart, _("Share of “%s” found"), name));

    tutti_plot_add_line(plot, &(TuttiLine){{_("A perfect ranking"), TUTTI_INK_BASELINE, 1},
                                           3,
                                           (double[]){0, comparison->class_shares[positive], 1},
                                           (double[]){0, 1, 1}});
    tutti_plot_add_rule(plot, &(TuttiPlotRule){{_("Picking at random"), TUTTI_INK_BASELINE, 2},
                                               TUTTI_RULE_DIAGONAL});
    if (top.x > 0)
        tutti_chart_set_subtitle(
            chart, _("The top %1$s of the rows hold %2$s of those that are “%3$s”."),
            tutti_format_percent(top.x).text, tutti_format_percent(top.y).text, name);
    return chart;
}

const TuttiChartKind tutti_precision_recall_chart = {
    .id = "precision-recall",
    .title = N_("Precision against recall"),
    .help = N_("As the threshold falls, more of the positive rows are found (recall), but fewer of "
               "the rows acted on are positive (precision). Where the positive class is rare, this "
               "tells models apart better than the ROC curve."),
    .panel = "predict",
    .uses = TUTTI_USES_MEMBER,
    .why_not = tutti_needs_ranking,
    .build = build_precision_recall,
};

const TuttiChartKind tutti_gains_chart = {
    .id = "gains",
    .title = N_("Gains"),
    .help =
        N_("The rows are taken from the most probable down. The curve shows how many of the "
           "positive rows have been found by then: the sooner it rises, the less work they take."),
    .panel = "predict",
    .uses = TUTTI_USES_MEMBER,
    .why_not = tutti_needs_ranking,
    .build = build_gains,
};
