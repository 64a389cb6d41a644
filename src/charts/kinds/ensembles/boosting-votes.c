#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"

#include <glib/gi18n-lib.h>

/* Each curve has the name and the colour of the Voting panel's rule. */
static const struct {
    TuttiCurve curve;
    guint dash;
    const char *rule;
} rules[] = {
    {TUTTI_CURVE_HARD_VOTE, 1, "hard-vote"},
    {TUTTI_CURVE_MEDIAN, 1, "median"},
    {TUTTI_CURVE_SOFT_VOTE, 2, "soft-vote"},
    {TUTTI_CURVE_AVERAGE, 2, "average"},
    {TUTTI_CURVE_ACCURACY_WEIGHTED, 3, "accuracy-weighted"},
    {TUTTI_CURVE_ERROR_WEIGHTED, 3, "error-weighted"},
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

    tutti_ensemble_mark_round(plot, study, view);
    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
        const TuttiCombiner *rule = tutti_combiner_find(rules[i].rule);

        tutti_ensemble_add_curve(
            plot, study, rules[i].curve,
            (TuttiStyle){_(rule->title), tutti_combiner_ink(rule), rules[i].dash});
    }
    tutti_ensemble_add_curve(plot, study, TUTTI_CURVE_HELD_OUT,
                             (TuttiStyle){_("α-weighted"), tutti_ensemble_ink(analysis, trained)});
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
