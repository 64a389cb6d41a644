#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"
#include "engine/inspect/boosting.h"

#include <glib/gi18n-lib.h>

/* Up to so many classes, the bars lie down and have room for their figures. */
#define MOST_LABELLED 8
#define THICKNESS 0.38
#define HEADROOM 1.15

static void
add_bars(TuttiChart *chart, const TuttiStudy *study, guint round, TuttiInk ink)
{
    const TuttiTarget *target = study->plan->train->target;
    gboolean labelled = target->n_classes <= MOST_LABELLED;
    TuttiAxis classes = {target->name, (const char *const *)target->class_names};
    TuttiAxis shares = {_("Share of the weight"), .unit = TUTTI_UNIT_PERCENT,
                        .max = HEADROOM * tutti_boosting_largest_share(study)};
    TuttiPlot *plot = tutti_chart_add_plot(chart, NULL, labelled ? &shares : &classes,
                                           labelled ? &classes : &shares);
    TuttiStyle styles[] = {{_("At the start"), TUTTI_INK_BASELINE, .pale = TRUE},
                           {tutti_chart_print(chart, _("After round %u"), round), ink}};

    for (guint k = 0; k < target->n_classes; k++)
        for (guint now = 0; now < 2; now++) {
            double share = tutti_boosting_class_shares(study, now ? round : 0)[k];
            TuttiFigure figure = tutti_format_percent(share);

            tutti_plot_add_bar(plot, &(TuttiBar){styles[now], k + (now - 0.5) * THICKNESS, share,
                                                 .thickness = THICKNESS,
                                                 .text = labelled ? figure.text : NULL});
        }
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);
    const TuttiStudy *study = tutti_trained_peek_study(trained);
    guint round = tutti_study_step(study, view->round);
    g_autofree char *finding = tutti_finding_class_shares(study, round);
    TuttiChart *chart = tutti_ensemble_chart_begin(analysis, trained,
                                                   _("Each class’s share of the weight"), finding);

    add_bars(chart, study, round, tutti_ensemble_ink(analysis, trained));
    return chart;
}

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *reason = tutti_why_not_adaboost(analysis, view);

    if (reason == NULL && analysis->plan->train->target->n_classes == 0)
        return _("The target is a number, so there are no classes.");
    return reason;
}

const TuttiChartKind tutti_boosting_shares_chart = {
    .id = "boosting-shares",
    .title = N_("Each class’s share of the weight"),
    .help = N_("All rows start with the same weight. A class that is predicted badly gains weight, "
               "until a later round has to get it right."),
    .panel = "boosting",
    .uses = TUTTI_USES_ENSEMBLE | TUTTI_USES_ROUND,
    .studied = tutti_view_boosted,
    .why_not = why_not,
    .build = build,
};
