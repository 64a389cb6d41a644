#include "charts/kinds/kinds.h"
#include "engine/metrics/curves.h"

/* Fewer rows than this leave too many of ten bins nearly empty. */
#define MANY_ROWS 1000

/* A bin of a few rows among so many swings to 0% or 100% by chance, and would catch the eye. */
#define FEWEST_BIN_ROWS 5

static gboolean
drop_thin_bins(GArray *curve)
{
    guint n_bins = curve->len;

    for (guint i = n_bins; i-- > 0;)
        if (g_array_index(curve, TuttiCurvePoint, i).n_rows < FEWEST_BIN_ROWS)
            g_array_remove_index(curve, i);
    return curve->len < n_bins;
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiTarget *target = comparison->target;
    g_autoptr(GPtrArray) entries = tutti_shown_entries(comparison, view, TUTTI_MOST_SIDE_BY_SIDE);
    TuttiChart *chart = tutti_chart_begin(analysis, _("Calibration"));
    const char *given =
        target->n_classes == 2
            ? tutti_chart_print(chart, _("Predicted probability of “%s”"), target->class_names[1])
            : _("Probability of the predicted class");
    TuttiPlot *plot = tutti_chart_add_plot(
        chart, NULL, &(TuttiAxis){given, .unit = TUTTI_UNIT_PERCENT, .max = 1},
        &(TuttiAxis){_("How often it was true"), .unit = TUTTI_UNIT_PERCENT, .max = 1});
    gboolean thinned = FALSE;

    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        g_autoptr(GArray) curve = tutti_calibration_curve(target, &entry->member->predictions,
                                                          comparison->n_rows >= MANY_ROWS ? 10 : 5);

        if (curve != NULL && comparison->n_rows >= MANY_ROWS)
            thinned |= drop_thin_bins(curve);
        tutti_plot_add_curve(
            plot, (TuttiLine){{tutti_entry_title(entry), tutti_entry_ink(entry), i}, .dots = TRUE},
            curve);
    }
    tutti_plot_add_rule(plot, &(TuttiPlotRule){{_("Perfectly calibrated"), TUTTI_INK_BASELINE, 2},
                                               TUTTI_RULE_DIAGONAL});
    tutti_chart_take_subtitle(
        chart, g_strjoin(" ",
                         _("Below the diagonal a model’s probabilities are too high; above it they "
                           "are too low."),
                         thinned ? _("Groups of fewer than five rows are left out.") : NULL, NULL));
    tutti_chart_admit_limit(chart, comparison, view, entries->len);
    return chart;
}

const TuttiChartKind tutti_calibration_chart = {
    .id = "calibration",
    .title = N_("Calibration"),
    .help = N_("Rows are grouped by the probability that the model gave. In a calibrated model, "
               "what it calls 70 in 100 comes true about 70 times in 100. Groups with few rows can "
               "stray by chance."),
    .panel = "baseline",
    .uses = TUTTI_USES_MEMBER,
    .why_not = tutti_needs_probabilities,
    .build = build,
};
