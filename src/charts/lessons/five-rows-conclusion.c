#include "charts/lessons/five-rows.h"
#include "charts/plot.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>

static TuttiFigure
format(double error)
{
    return tutti_format_fixed(error, 2);
}

static TuttiChart *
build(gconstpointer state, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiBiasVariance) measured = tutti_five_rows_measure(state, run, error);
    const char *names[TUTTI_N_STANDARD_SUBJECTS + 1] = {NULL};
    const TuttiDecomposition *parts;
    TuttiChart *chart;
    TuttiPlot *plot;

    if (measured == NULL)
        return NULL;
    parts = (const TuttiDecomposition *)measured->parts->data;
    for (guint i = 0; i < TUTTI_N_STANDARD_SUBJECTS; i++)
        names[i] = tutti_bias_variance_title(measured, i);
    chart = tutti_chart_begin(NULL, _("Bias and variance"));
    plot =
        tutti_chart_add_plot(chart, NULL, &(TuttiAxis){_("Mean squared error"), .from_zero = TRUE},
                             &(TuttiAxis){.categories = names, .names_inside = TRUE});
    for (guint i = 0; i < TUTTI_N_STANDARD_SUBJECTS; i++) {
        tutti_plot_add_bar(
            plot,
            &(TuttiBar){{_("Bias²"), TUTTI_INK_MUTED}, i + 0.1, parts[i].bias, .thickness = 0.4});
        tutti_plot_add_bar(plot, &(TuttiBar){{_("Variance"), TUTTI_INK_CONTRAST, .variant = 1},
                                             i + 0.1,
                                             parts[i].variance,
                                             parts[i].bias,
                                             .thickness = 0.4,
                                             .text = format(parts[i].error).text});
    }
    tutti_chart_set_subtitle(
        chart,
        _("Bagging takes the variance from %1$s to %2$s. Boosting takes the bias² from %3$s "
          "to %4$s."),
        format(parts[TUTTI_SUBJECT_DEEP_TREE].variance).text,
        format(parts[TUTTI_SUBJECT_BAGGED_TREES].variance).text,
        format(parts[TUTTI_SUBJECT_STUMP].bias).text,
        format(parts[TUTTI_SUBJECT_BOOSTED_STUMPS].bias).text);
    tutti_chart_take_caption(chart, g_strdup_printf(_("%1$u fresh samples of %2$u noisy rows each"),
                                                    measured->n_resamples, measured->n_training));
    return chart;
}

const TuttiChartKind tutti_five_rows_conclusion_chart = {
    .id = "bias-and-variance",
    .title = N_("Bias and variance"),
    .help = N_("The line through the five rows is taken for the truth, and each learner is trained "
               "again on fresh noisy samples of it, with 25 trees to a bag and 100 stumps to a "
               "boost. Variance is how much its predictions change from sample to sample. Bias is "
               "how far their mean is from the line."),
    .build_from = build,
};
