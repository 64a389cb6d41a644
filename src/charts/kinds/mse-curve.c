#include "charts/kinds/kinds.h"
#include "engine/metrics/curves.h"
#include "present/score-text.h"

#define N_STEPS 120
/* In standard deviations from the mean. */
#define REACH 2

static double
get_mse(gconstpointer data, double constant)
{
    const TuttiComparison *comparison = data;

    return tutti_constant_mse(comparison->mean, comparison->variance, constant);
}

static char *
describe_constant(gconstpointer data, double constant)
{
    return g_strdup_printf(
        _("c = %1$s, MSE = %2$s"), tutti_format_number(constant).text,
        tutti_format_metric(data, TUTTI_METRIC_MSE, get_mse(data, constant)).text);
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiEntry *entry = tutti_shown_entry(comparison, view);
    TuttiChart *chart = tutti_chart_begin(analysis, _("No constant beats the mean"));
    TuttiPlot *plot = tutti_chart_add_plot(
        chart, NULL,
        &(TuttiAxis){tutti_chart_print(chart, _("The guess c for every row’s %s"),
                                       comparison->target->name)},
        &(TuttiAxis){_("MSE"), .from_zero = TRUE});
    double spread =
        comparison->variance > 0 ? sqrt(comparison->variance) : fmax(fabs(comparison->mean), 1) / 2;
    double constants[N_STEPS + 1], errors[N_STEPS + 1];
    TuttiFigure mean = tutti_format_number(comparison->mean),
                variance = tutti_format_metric(comparison, TUTTI_METRIC_MSE, comparison->variance);

    for (int i = 0; i <= N_STEPS; i++) {
        constants[i] = comparison->mean + REACH * spread * (2.0 * i / N_STEPS - 1);
        errors[i] = get_mse(comparison, constants[i]);
    }
    tutti_chart_set_subtitle(chart,
                             _("MSE(c) = Var(y) + (c − mean)² is least at the mean, %1$s, where it "
                               "equals Var(y), %2$s."),
                             mean.text, variance.text);
    tutti_plot_add_line(
        plot,
        &(TuttiLine){{_("Always guessing c"), TUTTI_INK_TEXT}, N_STEPS + 1, constants, errors});
    tutti_plot_add_rule(plot,
                        &(TuttiPlotRule){{tutti_chart_print(chart, _("Var(y) = %s"), variance.text),
                                          TUTTI_INK_BASELINE, 1},
                                         TUTTI_RULE_HORIZONTAL,
                                         comparison->variance});
    if (entry != comparison->baseline)
        tutti_plot_add_rule(
            plot,
            &(TuttiPlotRule){
                {tutti_chart_print(chart, _("%1$s · MSE %2$s"), tutti_entry_title(entry),
                                   tutti_format_score(comparison, entry, TUTTI_METRIC_MSE).text),
                 tutti_entry_ink(entry), .far = TRUE},
                TUTTI_RULE_HORIZONTAL,
                entry->scores.of[TUTTI_METRIC_MSE]});
    tutti_plot_add_handle(plot, &(TuttiHandle){{.ink = TUTTI_INK_CONTRAST},
                                               comparison->mean + spread,
                                               get_mse,
                                               describe_constant,
                                               comparison});
    tutti_plot_add_callout(plot,
                           &(TuttiCallout){{.ink = TUTTI_INK_TEXT},
                                           comparison->mean,
                                           comparison->variance,
                                           tutti_chart_print(chart, _("Mean, %s"), mean.text)});
    return chart;
}

const TuttiChartKind tutti_mse_curve_chart = {
    .id = "mse-curve",
    .title = N_("No constant beats the mean"),
    .help = N_("Suppose one number, c, is guessed for every row. Drag c to see its error. The "
               "error is least when c is the mean, which is why the mean is the baseline that a "
               "model has to beat."),
    .panel = "baseline",
    .uses = TUTTI_USES_MEMBER,
    .why_not = tutti_needs_numbers,
    .build = build,
};
