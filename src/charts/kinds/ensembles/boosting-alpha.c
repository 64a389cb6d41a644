#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"
#include "engine/inspect/boosting.h"

#include <glib/gi18n-lib.h>

static TuttiPlot *
add_plot(TuttiChart *chart, const TuttiStudy *study, guint round, TuttiCurve curve,
         const TuttiAxis *y, TuttiInk ink)
{
    TuttiPlot *plot = tutti_chart_add_plot(chart, NULL, &(TuttiAxis){_("Round"), .whole = TRUE}, y);
    TuttiStyle style = {y->title, ink, .unlisted = TRUE};
    double value = study->curves[curve][round - 1];
    TuttiFigure figure =
        y->unit == TUTTI_UNIT_PERCENT ? tutti_format_percent(value) : tutti_format_number(value);

    tutti_ensemble_add_curve(plot, study, curve, style);
    tutti_plot_add_callout(plot, &(TuttiCallout){style, round, value, figure.text});
    return plot;
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);
    const TuttiStudy *study = tutti_trained_peek_study(trained);
    guint round = tutti_study_step(study, view->round);
    TuttiInk ink = tutti_ensemble_ink(analysis, trained);
    TuttiChart *chart = tutti_ensemble_chart_begin(
        analysis, trained, _("Each round’s error and weight"),
        _("The further a round’s weighted error is below chance, the more its vote weighs."));
    TuttiPlot *errors = add_plot(
        chart, study, round, TUTTI_CURVE_WEIGHTED_ERROR,
        &(TuttiAxis){_("Weighted error"), .unit = TUTTI_UNIT_PERCENT, .from_zero = TRUE}, ink);

    tutti_plot_add_rule(errors,
                        &(TuttiPlotRule){{_("Chance"), TUTTI_INK_BASELINE, 1, .unlisted = TRUE},
                                         TUTTI_RULE_HORIZONTAL,
                                         tutti_boosting_chance_error(study),
                                         _("Chance")});
    add_plot(chart, study, round, TUTTI_CURVE_WEIGHT,
             &(TuttiAxis){_("Weight α"), .from_zero = TRUE}, ink);
    tutti_chart_share_axes(chart, TRUE, FALSE);
    return chart;
}

const TuttiChartKind tutti_boosting_alpha_chart = {
    .id = "boosting-alpha",
    .title = N_("Each round’s error and weight"),
    .help =
        N_("α is the weight of a round’s vote in the ensemble. It follows from the round’s error "
           "on the weighted rows, so later rounds do not always earn more."),
    .panel = "boosting",
    .uses = TUTTI_USES_ENSEMBLE | TUTTI_USES_ROUND,
    .studied = tutti_view_boosted,
    .why_not = tutti_why_not_adaboost,
    .build = build,
};
