#include "charts/studies/ensemble.h"
#include "charts/studies/kinds.h"
#include "engine/studies/boosting.h"

#include <glib/gi18n-lib.h>

/* More classes than this are shown as bars for one round, since their lines would tangle. */
#define MOST_LINES 6

static void
plot_by_round(TuttiChart *chart, const TuttiStudy *study, guint round, const TuttiAxis *y)
{
    const TuttiTarget *target = study->plan->train->target;
    TuttiPlot *plot = tutti_chart_add_plot(chart, NULL, &(TuttiAxis){_("Round"), .whole = TRUE}, y);
    gsize n = study->n_steps + 1;
    g_autofree double *rounds = g_new(double, n), *shares = g_new(double, n);

    for (guint k = 0; k < target->n_classes; k++) {
        TuttiStyle style = {target->class_names[k], tutti_series_ink(k), .variant = k};

        for (gsize r = 0; r < n; r++) {
            rounds[r] = r;
            shares[r] = tutti_boosting_class_shares(study, r)[k];
        }
        tutti_plot_add_line(plot, &(TuttiLine){style, n, rounds, shares});
        style.unlisted = TRUE;
        tutti_plot_add_callout(plot, &(TuttiCallout){style, round, shares[round]});
    }
}

static void
plot_by_class(TuttiChart *chart, const TuttiStudy *study, guint round, const TuttiAxis *y)
{
    const TuttiTarget *target = study->plan->train->target;
    TuttiAxis x = {target->name, (const char *const *)target->class_names};
    TuttiPlot *plot = tutti_chart_add_plot(chart, NULL, &x, y);
    const char *label = tutti_chart_print(chart, _("After round %u"), round);

    for (guint k = 0; k < target->n_classes; k++) {
        tutti_plot_add_bar(plot, &(TuttiBar){{_("At the start"), TUTTI_INK_BASELINE, .pale = TRUE},
                                             k,
                                             tutti_boosting_class_shares(study, 0)[k],
                                             .thickness = 0.86});
        tutti_plot_add_bar(plot, &(TuttiBar){{label, TUTTI_INK_ACCENT},
                                             k,
                                             tutti_boosting_class_shares(study, round)[k],
                                             .thickness = 0.5});
    }
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);
    const TuttiStudy *study = trained->study;
    guint round = tutti_study_step(study, view->round);
    g_autofree char *finding = tutti_finding_class_shares(study, round);
    TuttiChart *chart = tutti_ensemble_chart_begin(analysis, trained,
                                                   _("Each class’s share of the weight"), finding);
    TuttiAxis y = {_("Share of the weight"), .unit = TUTTI_UNIT_PERCENT, .from_zero = TRUE};

    if (study->plan->train->target->n_classes <= MOST_LINES)
        plot_by_round(chart, study, round, &y);
    else
        plot_by_class(chart, study, round, &y);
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

const TuttiChartKind tutti_chart_boosting_shares = {
    .id = "boosting-shares",
    .title = N_("Each class’s share of the weight"),
    .help = N_("All rows start with the same weight. A class that is predicted badly gains weight, "
               "until a later round has to get it right."),
    .panel = "boosting",
    .uses = TUTTI_USES_ENSEMBLE | TUTTI_USES_ROUND,
    .why_not = why_not,
    .build = build,
};
