#include "charts/kinds/kinds.h"
#include "engine/metrics/curves.h"

static void
add_residuals(TuttiChart *chart, const TuttiComparison *comparison, const TuttiEntry *entry,
              gboolean alone)
{
    const TuttiPredictions *predictions = &entry->member->predictions;
    const char *name = tutti_entry_title(entry);
    TuttiPlot *plot =
        tutti_chart_add_plot(chart, alone ? NULL : name,
                             &(TuttiAxis){tutti_chart_print_predicted(chart, comparison->target)},
                             &(TuttiAxis){_("Actual − predicted")});
    const double *residuals =
        tutti_chart_keep(chart, tutti_residuals_new(comparison->target, predictions));

    tutti_plot_add_points(plot, &(TuttiPoints){{name, tutti_entry_ink(entry), .unlisted = !alone},
                                               comparison->n_rows,
                                               predictions->values,
                                               residuals,
                                               comparison->rows,
                                               .borrowed = TRUE});
    tutti_plot_add_rule(
        plot, &(TuttiPlotRule){{_("No error"), TUTTI_INK_TEXT}, TUTTI_RULE_HORIZONTAL, 0});
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    g_autoptr(GPtrArray) entries = tutti_shown_entries(comparison, view, TUTTI_MOST_SIDE_BY_SIDE);
    TuttiChart *chart = tutti_chart_begin(analysis, _("Residuals"));

    for (guint i = 0; i < entries->len; i++)
        add_residuals(chart, comparison, entries->pdata[i], entries->len == 1);
    tutti_chart_share_axes(chart, tutti_chart_has_alike_ranges(chart, TRUE),
                           tutti_chart_has_alike_ranges(chart, FALSE));
    tutti_chart_set_subtitle(
        chart, "%s", _("Rows above the line were predicted too low, and rows below it too high."));
    tutti_chart_admit_limit(chart, comparison, view, entries->len);
    return chart;
}

const TuttiChartKind tutti_residuals_chart = {
    .id = "residuals",
    .title = N_("Residuals"),
    .help = N_("A residual is the actual value minus the prediction. A shapeless cloud around zero "
               "is a good sign; a curve or a funnel shows something that the model has missed."),
    .panel = "baseline",
    .uses = TUTTI_USES_MEMBER,
    .why_not = tutti_needs_number_members,
    .build = build,
};
