#include "engine/inspect/bias-variance.h"
#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"
#include "present/findings-bias-variance.h"

#include <glib/gi18n-lib.h>

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    return analysis->bias_variance == NULL || analysis->plan == NULL
               ? _("Bias and variance have not been measured.")
               : NULL;
}

static void
add_part(TuttiPlot *plot, const TuttiBiasVariance *measured, guint place)
{
    const TuttiDecomposition *part = &g_array_index(measured->parts, TuttiDecomposition, place);
    TuttiFigure total = tutti_bias_variance_format(measured, part->error);

    tutti_plot_add_bar(plot,
                       &(TuttiBar){{_("Bias² + noise"), TUTTI_INK_ACCENT}, place, part->bias});
    tutti_plot_add_bar(plot, &(TuttiBar){{_("Variance"), TUTTI_INK_CONTRAST, .variant = 1},
                                         place,
                                         part->variance,
                                         part->bias,
                                         .text = total.text});
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiBiasVariance *measured = analysis->bias_variance;
    g_autofree char *finding = tutti_finding_bias_variance(measured);
    g_autofree const char **names = g_new0(const char *, measured->parts->len + 1);
    TuttiChart *chart = tutti_chart_begin(analysis, _("Bias and variance"));
    TuttiAxis x = {measured->of_classes ? _("Brier score") : _("Mean squared error"),
                   .from_zero = TRUE};
    const char *baseline = tutti_chart_print(
        chart, _("Baseline: %s"), tutti_bias_variance_format(measured, measured->baseline).text);
    TuttiPlot *plot;

    tutti_chart_set_subtitle(chart, "%s", finding);
    tutti_chart_take_fold(chart, tutti_finding_fold(analysis->plan));
    tutti_chart_take_caption(chart, tutti_finding_resamples(measured));
    for (guint i = 0; i < measured->parts->len; i++)
        names[i] = tutti_bias_variance_title(measured, i);
    plot = tutti_chart_add_plot(chart, NULL, &x, &(TuttiAxis){.categories = names});
    for (guint i = 0; i < measured->parts->len; i++)
        add_part(plot, measured, i);
    tutti_plot_add_rule(
        plot, &(TuttiPlotRule){{baseline, TUTTI_INK_BASELINE, 1, .unlisted = TRUE, .far = TRUE},
                               TUTTI_RULE_VERTICAL,
                               measured->baseline,
                               baseline});
    return chart;
}

const TuttiChartKind tutti_bias_variance_chart = {
    .id = "bias-variance",
    .title = N_("Bias and variance"),
    .help = N_("Variance is the part of the error that comes from which rows a model happened to "
               "learn from. Bias is how far it misses on average; on real data that cannot be told "
               "from noise. Bagging cuts variance, and boosting cuts bias."),
    .panel = "bagging",
    .why_not = why_not,
    .build = build,
};
