#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"

#include <glib/gi18n-lib.h>

#define MOST_BARS 10

#define HELP                                                                                       \
    N_("Each feature’s share of what the trees’ splits gained on the training rows. Features " \
       "with many different values tend to be flattered, and features that resemble each other "   \
       "share their credit.")

static char *
explain(const TuttiStudy *study, guint top, guint n_shown)
{
    const TuttiDataset *train = study->plan->train;
    TuttiFigure share = tutti_format_percent(study->importance[top]);

    if (n_shown == train->n_features)
        return g_strdup_printf(_("%1$s brings %2$s of the gain."), train->features[top].name,
                               share.text);
    return g_strdup_printf(_("%1$s brings %2$s of the gain. These are the top %3$u of %4$s."),
                           train->features[top].name, share.text, n_shown,
                           tutti_format_count(train->n_features).text);
}

static TuttiChart *
build_for(TuttiAnalysis *analysis, const TuttiTrained *trained)
{
    const TuttiStudy *study = tutti_trained_peek_study(trained);
    g_autoptr(GArray) ranked = tutti_study_rank_features(study);
    const guint *features = (const guint *)ranked->data;
    guint n = MIN(ranked->len, MOST_BARS);
    g_autofree char *finding = explain(study, features[0], n);
    TuttiChart *chart =
        tutti_ensemble_chart_begin(analysis, trained, _("Feature importance"), finding);
    TuttiAxis x = {_("Share of the gain"), .unit = TUTTI_UNIT_PERCENT, .from_zero = TRUE};
    TuttiStyle style = {x.title, tutti_ensemble_ink(analysis, trained), .unlisted = TRUE};
    const char *names[MOST_BARS + 1] = {NULL};
    TuttiPlot *plot;

    for (guint i = 0; i < n; i++)
        names[i] = study->plan->train->features[features[i]].name;
    plot = tutti_chart_add_plot(chart, NULL, &x, &(TuttiAxis){.categories = names});
    for (guint i = 0; i < n; i++) {
        double share = study->importance[features[i]];
        TuttiFigure figure = tutti_format_percent(share);

        tutti_plot_add_bar(plot, &(TuttiBar){style, i, share, .text = figure.text});
    }
    return chart;
}

static const char *
why_not_for(const TuttiTrained *trained)
{
    return tutti_trained_peek_study(trained)->importance == NULL
               ? _("Importance is read from the splits of trees, and this model has none.")
               : NULL;
}

static const char *
why_not_boosted(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *reason = tutti_why_not_boosted(analysis, view);

    return reason != NULL ? reason : why_not_for(tutti_view_boosted(analysis, view));
}

static const char *
why_not_bagged(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *reason = tutti_why_not_bagged(analysis, view);

    return reason != NULL ? reason : why_not_for(tutti_view_bagged(analysis, view));
}

static TuttiChart *
build_boosted(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    return build_for(analysis, tutti_view_boosted(analysis, view));
}

static TuttiChart *
build_bagged(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    return build_for(analysis, tutti_view_bagged(analysis, view));
}

const TuttiChartKind tutti_boosting_importance_chart = {
    .id = "boosting-importance",
    .title = N_("Feature importance"),
    .help = HELP,
    .panel = "boosting",
    .uses = TUTTI_USES_ENSEMBLE,
    .studied = tutti_view_boosted,
    .why_not = why_not_boosted,
    .build = build_boosted,
};

const TuttiChartKind tutti_bagging_importance_chart = {
    .id = "bagging-importance",
    .title = N_("Feature importance"),
    .help = HELP,
    .panel = "bagging",
    .uses = TUTTI_USES_ENSEMBLE,
    .studied = tutti_view_bagged,
    .why_not = why_not_bagged,
    .build = build_bagged,
};
