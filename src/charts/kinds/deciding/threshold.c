#include "charts/kinds/deciding/kinds.h"
#include "charts/model.h"
#include "engine/metrics/ranking.h"
#include "present/findings-deciding.h"
#include "present/findings.h"

/* It stands beside the controls, and must fit on the first screen with them. */
#define PLOT_HEIGHT 200

/* What the knob reads from. It lives as long as the chart. */
typedef struct {
    const TuttiRanking *ranking;
    TuttiMetric metric;
    TuttiCosts costs;
} Knob;

const char *
tutti_needs_ranking(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *why_not = tutti_needs_class_members(analysis, view);

    if (why_not != NULL)
        return why_not;
    if (analysis->comparison->target->n_classes != 2)
        return _("This chart is for a target of two classes.");
    if (isnan(tutti_applied_entry(analysis->comparison, view)->scores.of[TUTTI_METRIC_AUC]))
        return _(
            "This chart needs a model that gives probabilities, and rows of more than one class.");
    return NULL;
}

static double
measure(const Knob *self, TuttiActions actions, TuttiMetric metric)
{
    return metric == TUTTI_METRIC_COST ? tutti_actions_total_cost(actions, self->costs)
                                       : tutti_actions_score(actions, metric, self->costs);
}

static double
get_height(gconstpointer data, double threshold)
{
    const Knob *self = data;

    return measure(self, tutti_ranking_act(self->ranking, threshold), self->metric);
}

static char *
describe(gconstpointer data, double threshold)
{
    return g_strdup_printf(_("Threshold %s"), tutti_format_threshold(threshold).text);
}

/* A score holds from just above one row's probability up to the next, so the line has steps. */
static void
add_line(TuttiPlot *plot, const Knob *knob, const GArray *steps, TuttiMetric metric,
         TuttiStyle style)
{
    g_autofree double *x = g_new(double, 2 * steps->len), *y = g_new(double, 2 * steps->len);
    gsize n = 0;

    for (guint i = steps->len; i-- > 0;) {
        const TuttiStep *step = &g_array_index(steps, TuttiStep, i);
        double lower = i + 1 < steps->len ? step[1].threshold : step->threshold;

        /* Acting on no row has no precision. */
        if (i == 0 && metric == TUTTI_METRIC_PRECISION)
            break;
        x[n] = lower;
        x[n + 1] = i > 0 ? step->threshold : lower;
        y[n] = y[n + 1] = measure(knob, step->actions, metric);
        n += 2;
    }
    tutti_plot_add_line(plot, &(TuttiLine){style, n, x, y});
}

static void
add_alternative(TuttiPlot *plot, const char *label, guint dash, double cost)
{
    tutti_plot_add_rule(
        plot, &(TuttiPlotRule){{label, TUTTI_INK_BASELINE, dash}, TUTTI_RULE_HORIZONTAL, cost});
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiTarget *target = comparison->target;
    const TuttiEntry *entry = tutti_applied_entry(comparison, view);
    guint positive = tutti_target_positive(target);
    gboolean has_costs = target->costs.miss > 0;
    TuttiChart *chart = tutti_chart_begin(
        analysis, has_costs ? _("Cost by threshold") : _("Precision and recall by threshold"));
    TuttiRanking *ranking =
        tutti_chart_keep(chart, tutti_ranking_new(target, &entry->member->predictions, positive));
    g_autoptr(GArray) steps = tutti_ranking_trace(ranking);
    TuttiActions actions = tutti_actions_count(target, entry->member->predictions.labels);
    Knob *knob = tutti_chart_alloc(chart, 1, sizeof *knob);
    TuttiPlot *plot = tutti_chart_add_plot(
        chart, NULL,
        &(TuttiAxis){tutti_chart_print(chart, _("Threshold on the probability of “%s”"),
                                       target->class_names[positive])},
        has_costs ? &(TuttiAxis){_("Total cost"), .from_zero = TRUE}
                  : &(TuttiAxis){_("Score"), .unit = TUTTI_UNIT_PERCENT, .max = 1});

    chart->plot_height = PLOT_HEIGHT;
    *knob = (Knob){ranking, has_costs ? TUTTI_METRIC_COST : TUTTI_METRIC_RECALL, target->costs};
    add_line(
        plot, knob, steps, knob->metric,
        (TuttiStyle){has_costs ? tutti_entry_title(entry) : _("Recall"), tutti_entry_ink(entry)});
    if (has_costs) {
        add_alternative(plot, _("Acting on all"), 1,
                        tutti_actions_total_cost(tutti_actions_all(actions), target->costs));
        add_alternative(plot, _("Acting on none"), 2,
                        tutti_actions_total_cost(tutti_actions_none(actions), target->costs));
    } else {
        add_line(plot, knob, steps, TUTTI_METRIC_PRECISION,
                 (TuttiStyle){_("Precision"), TUTTI_INK_TEXT, 1});
    }
    tutti_plot_add_handle(
        plot,
        &(TuttiHandle){
            {.ink = TUTTI_INK_CONTRAST}, tutti_entry_threshold(entry), get_height, describe, knob});
    tutti_chart_take_subtitle(chart,
                              tutti_findings_join(tutti_finding_actions(comparison, entry, actions),
                                                  tutti_finding_costs(actions, target->costs)));
    return chart;
}

const TuttiChartKind tutti_threshold_chart = {
    .id = "threshold",
    .title = N_("Choosing the threshold"),
    .help = N_(
        "A row is acted on where its probability reaches the threshold. A lower one misses "
        "fewer rows and raises more false alarms. Drag the dot, or move it with the arrow keys."),
    .panel = "predict",
    .uses = TUTTI_USES_MEMBER,
    .why_not = tutti_needs_ranking,
    .build = build,
};
