#include "charts/kinds/kinds.h"
#include "engine/metrics/curves.h"
#include "present/score-text.h"

static void
add_curve(TuttiChart *chart, TuttiPlot *plot, const TuttiComparison *comparison,
          const TuttiEntry *entry, guint variant, gboolean marked)
{
    g_autoptr(GArray) curve = tutti_roc_curve(comparison->target, &entry->member->predictions);
    const char *label = tutti_chart_print(
        chart, _("%1$s · AUC %2$s"), tutti_entry_title(entry),
        tutti_format_metric(NULL, TUTTI_METRIC_AUC, entry->scores.of[TUTTI_METRIC_AUC]).text);

    tutti_plot_add_curve(
        plot,
        (TuttiLine){{label, tutti_entry_ink(entry), variant},
                    .marked = marked,
                    .value_title = comparison->target->n_classes == 2 ? _("Threshold") : NULL},
        curve);
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiTarget *target = comparison->target;
    g_autoptr(GPtrArray) entries = tutti_shown_entries(comparison, view, TUTTI_MOST_SIDE_BY_SIDE);
    g_autoptr(TuttiChart) chart = tutti_chart_begin(analysis, _("ROC curve"));
    TuttiPlot *plot = tutti_chart_add_plot(
        chart, NULL, &(TuttiAxis){_("False positive rate"), .unit = TUTTI_UNIT_PERCENT, .max = 1},
        &(TuttiAxis){_("True positive rate"), .unit = TUTTI_UNIT_PERCENT, .max = 1});

    for (guint i = 0; i < entries->len; i++) {
        if (!tutti_run_check(run, error))
            return NULL;
        add_curve(chart, plot, comparison, entries->pdata[i], i, entries->len > 1);
    }
    tutti_plot_add_rule(plot, &(TuttiPlotRule){{_("Guessing · AUC 0.5"), TUTTI_INK_BASELINE, 2},
                                               TUTTI_RULE_DIAGONAL});
    if (target->n_classes == 2)
        tutti_chart_set_subtitle(
            chart,
            _("Finding the class “%s”. The nearer a curve comes to the top left, the better."),
            target->class_names[tutti_target_positive(target)]);
    else
        tutti_chart_set_subtitle(chart, "%s",
                                 _("Finding each class among the rest, averaged over the classes. "
                                   "The nearer a curve comes to the top left, the better."));
    tutti_chart_admit_limit(chart, comparison, view, entries->len);
    return g_steal_pointer(&chart);
}

const TuttiChartKind tutti_roc_chart = {
    .id = "roc",
    .title = N_("ROC curve"),
    .help = N_("As the threshold on a model’s probability falls, it finds more rows of a class "
               "(true positives) and raises more false alarms (false positives). The area under "
               "the curve, AUC, is 1 for a perfect ranking and 0.5 for guessing."),
    .panel = "baseline",
    .uses = TUTTI_USES_MEMBER,
    .why_not = tutti_needs_probabilities,
    .build = build,
};
