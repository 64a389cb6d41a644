#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"
#include "engine/inspect/boosting.h"

#include <glib/gi18n-lib.h>

static char *
explain(const TuttiStudy *study, const TuttiResiduals *residuals)
{
    TuttiFigure left = tutti_format_percent(residuals->share_left);

    if (!tutti_study_has_curve(study, TUTTI_CURVE_TRAINING))
        return g_strdup_printf(
            _("On the rows shown, %s of the squared residuals before round 1 is left."), left.text);
    if (residuals->n == study->split.train.n)
        return g_strdup_printf(
            _("On the training rows, %s of the baseline’s squared residuals is left."), left.text);
    return g_strdup_printf(
        g_dngettext(
            GETTEXT_PACKAGE,
            "On %1$s random training row, %2$s of the baseline’s squared residuals is left.",
            "On %1$s random training rows, %2$s of the baseline’s squared residuals is left.",
            residuals->n),
        tutti_format_count(residuals->n).text, left.text);
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);
    const TuttiStudy *study = tutti_trained_peek_study(trained);
    const TuttiTarget *target = study->plan->train->target;
    guint round = tutti_study_step(study, view->round);
    g_auto(TuttiResiduals) residuals = tutti_boosting_residuals(study, round, run);
    g_autofree char *title = g_strdup_printf(_("Residuals after round %u"), round);
    g_autofree char *finding = explain(study, &residuals);
    g_autofree char *order = g_strdup_printf(_("Rows, in the order of %s"), target->name);
    TuttiAxis y = {_("Actual − predicted")};
    TuttiChart *chart;
    TuttiPlot *plot;

    if (!tutti_run_check(run, error))
        return NULL;
    if (target->n_classes > 0)
        y = (TuttiAxis){_("1 − probability of the true class"), .min = -0.03, .max = 1.03};
    chart = tutti_ensemble_chart_begin(analysis, trained, title, finding);
    plot = tutti_chart_add_plot(chart, NULL, &(TuttiAxis){order, .whole = TRUE}, &y);
    tutti_plot_add_line(plot, &(TuttiLine){{_("Baseline’s residual"), TUTTI_INK_BASELINE},
                                           residuals.n,
                                           .y = residuals.start});
    tutti_plot_add_points(
        plot, &(TuttiPoints){{target->n_classes == 0 ? _("Residual now") : NULL,
                              tutti_ensemble_ink(analysis, trained)},
                             residuals.n,
                             .y = residuals.now,
                             .rows = tutti_study_shares_rows(study) ? residuals.rows : NULL,
                             .groups = residuals.classes,
                             .group_names = (const char *const *)target->class_names});
    tutti_plot_add_rule(
        plot,
        &(TuttiPlotRule){{NULL, TUTTI_INK_MUTED, .unlisted = TRUE}, TUTTI_RULE_HORIZONTAL, 0});
    return chart;
}

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *reason = tutti_why_not_boosted(analysis, view);

    if (reason == NULL && tutti_is_adaboost(tutti_view_boosted(analysis, view)))
        return _("AdaBoost reweights rows; only the gradient boosters fit residuals.");
    return reason;
}

const TuttiChartKind tutti_boosting_residuals_chart = {
    .id = "boosting-residuals",
    .title = N_("Residuals"),
    .help =
        N_("A residual is what is still missing from a row’s prediction. Gradient boosting "
           "starts at the baseline, and each round fits a tree to the residuals that are left."),
    .panel = "boosting",
    .uses = TUTTI_USES_ENSEMBLE | TUTTI_USES_ROUND,
    .studied = tutti_view_boosted,
    .why_not = why_not,
    .build = build,
};
