#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"

#include <glib/gi18n-lib.h>

static const struct {
    TuttiCurve curve;
    guint look;
    const char *title;
} rules[] = {
    {TUTTI_CURVE_HARD_VOTE, 1, N_("One vote each")},
    {TUTTI_CURVE_MEDIAN, 1, N_("Median")},
    {TUTTI_CURVE_SOFT_VOTE, 2, N_("Soft vote")},
    {TUTTI_CURVE_AVERAGE, 2, N_("Average")},
    {TUTTI_CURVE_ACCURACY_WEIGHTED, 3, N_("Accuracy-weighted")},
    {TUTTI_CURVE_ERROR_WEIGHTED, 3, N_("Error-weighted")},
    {TUTTI_CURVE_HELD_OUT, 0, N_("α-weighted")},
};

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);
    const TuttiStudy *study = tutti_trained_peek_study(trained);
    g_autofree char *finding = tutti_finding_votes(study, tutti_study_step(study, view->round));
    TuttiChart *chart = tutti_ensemble_chart_begin(
        analysis, trained, _("The same rounds, combined four ways"), finding);
    TuttiPlot *plot = tutti_ensemble_add_error_plot(chart, study);
    TuttiInk own = tutti_ensemble_ink(analysis, trained);

    tutti_ensemble_mark_round(plot, study, view);
    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
        guint look = rules[i].look;
        TuttiInk ink = look == 0 ? own : tutti_ensemble_other_ink(own, look - 1);

        tutti_ensemble_add_curve(plot, study, rules[i].curve,
                                 (TuttiStyle){_(rules[i].title), ink, look});
    }
    return chart;
}

const TuttiChartKind tutti_boosting_votes_chart = {
    .id = "boosting-votes",
    .title = N_("The same rounds, combined four ways"),
    .help = N_("AdaBoost’s trees on the held-out rows, under its own α weights and under three "
               "simpler rules. A tree’s accuracy or error is taken on the training rows."),
    .panel = "boosting",
    .uses = TUTTI_USES_ENSEMBLE | TUTTI_USES_ROUND,
    .studied = tutti_view_boosted,
    .why_not = tutti_why_not_adaboost,
    .build = build,
};
