#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"

#include <glib/gi18n-lib.h>

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);
    const TuttiStudy *study = tutti_trained_peek_study(trained);
    g_autofree char *best_round = tutti_finding_best_round(study);
    g_autofree char *stop = tutti_finding_stop(study);
    g_autofree char *finding = g_strjoin(" ", best_round, stop, NULL);
    TuttiChart *chart = tutti_ensemble_chart_begin(analysis, trained, _("Error by round"), finding);
    TuttiPlot *plot = tutti_ensemble_add_error_plot(chart, study);
    TuttiInk ink = tutti_ensemble_ink(analysis, trained);
    guint best = tutti_study_best_step(study);

    tutti_ensemble_mark_round(plot, study, view);
    tutti_ensemble_add_curve(plot, study, TUTTI_CURVE_TRAINING,
                             (TuttiStyle){_("Training rows"), TUTTI_INK_MUTED, .variant = 2});
    tutti_ensemble_add_curve(plot, study, TUTTI_CURVE_HELD_OUT,
                             (TuttiStyle){_("Held-out rows"), ink});
    if (!study->plan->is_in_sample)
        tutti_plot_add_callout(
            plot, &(TuttiCallout){{_("Best round"), ink, .unlisted = TRUE},
                                  best,
                                  study->curves[TUTTI_CURVE_HELD_OUT][best - 1],
                                  tutti_chart_print(chart, _("Best: round %u"), best)});
    return chart;
}

const TuttiChartKind tutti_boosting_chart = {
    .id = "boosting",
    .title = N_("Error by round"),
    .help = N_("Each round adds a small tree. The error on the training rows keeps falling; where "
               "the error on held-out rows turns up again, further rounds only learn noise."),
    .panel = "boosting",
    .uses = TUTTI_USES_ENSEMBLE | TUTTI_USES_ROUND,
    .studied = tutti_view_boosted,
    .why_not = tutti_why_not_boosted,
    .build = build,
};
