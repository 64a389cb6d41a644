#include "engine/inspect/bagging.h"
#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"

#include <glib/gi18n-lib.h>

static void
add_held_out(TuttiPlot *plot, const TuttiStudy *study, TuttiInk ink)
{
    const char *hard = _("Held out, hard vote"), *soft = _("Held out, soft vote");
    gboolean is_hard = study->bagging->rule == TUTTI_CURVE_HARD_VOTE;

    if (study->bagging->rule == TUTTI_CURVE_AVERAGE) {
        tutti_ensemble_add_curve(plot, study, TUTTI_CURVE_HELD_OUT,
                                 (TuttiStyle){_("Held-out rows"), ink});
        return;
    }
    /* The other vote is dashed over the model's own, so that both show where they agree. */
    tutti_ensemble_add_curve(plot, study, TUTTI_CURVE_HELD_OUT,
                             (TuttiStyle){is_hard ? hard : soft, ink});
    tutti_ensemble_add_curve(plot, study, is_hard ? TUTTI_CURVE_SOFT_VOTE : TUTTI_CURVE_HARD_VOTE,
                             (TuttiStyle){is_hard ? soft : hard, TUTTI_INK_TEXT, .variant = 2});
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_bagged(analysis, view);
    const TuttiStudy *study = tutti_trained_peek_study(trained);
    TuttiInk ink = tutti_ensemble_ink(analysis, trained);
    double single = study->bagging->single_error;
    g_autofree char *finding = tutti_finding_members(study);
    TuttiChart *chart =
        tutti_ensemble_chart_begin(analysis, trained, _("Error as members are added"), finding);
    TuttiPlot *plot = tutti_ensemble_add_error_plot(chart, study);
    const char *alone = tutti_chart_print(chart, _("A member alone: %s"),
                                          tutti_study_format_error(study, single).text);

    tutti_plot_add_rule(
        plot, &(TuttiPlotRule){{alone, ink, .variant = 1}, TUTTI_RULE_HORIZONTAL, single});
    if (!isnan(study->curves[TUTTI_CURVE_OUT_OF_BAG][study->n_steps - 1]))
        tutti_ensemble_add_curve(
            plot, study, TUTTI_CURVE_OUT_OF_BAG,
            (TuttiStyle){_("Out of bag"), tutti_ensemble_spare_ink(analysis, 0), .variant = 3});
    add_held_out(plot, study, ink);
    return chart;
}

const TuttiChartKind tutti_bagging_chart = {
    .id = "bagging",
    .title = N_("Error as members are added"),
    .help = N_("Members that learnt from different samples make different mistakes, which cancel. "
               "The out-of-bag error asks each training row only of the members that never drew "
               "it, so it needs no held-out rows. A hard vote counts the members’ classes; a soft "
               "vote averages their probabilities."),
    .panel = "bagging",
    .uses = TUTTI_USES_ENSEMBLE,
    .studied = tutti_view_bagged,
    .why_not = tutti_why_not_bagged,
    .build = build,
};
