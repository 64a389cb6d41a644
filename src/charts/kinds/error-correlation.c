#include "charts/kinds/kinds.h"
#include "engine/inspect/diversity.h"

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    g_autofree double *correlations = tutti_error_correlation_new(analysis->comparison, run, error);
    TuttiChart *chart;

    if (correlations == NULL)
        return NULL;
    chart = tutti_chart_begin(analysis, _("How alike the errors are"));
    tutti_chart_set_subtitle(
        chart, "%s",
        _("Near 1, two models make the same mistakes, and combining them gains little."));
    tutti_chart_add_voter_matrix(
        chart, analysis->comparison,
        (TuttiCells){_("Correlation of errors"), .values = correlations, .min = -1, .max = 1});
    return chart;
}

const TuttiChartKind tutti_error_correlation_chart = {
    .id = "error-correlation",
    .title = N_("How alike the errors are"),
    .help = N_(
        "Combining helps where models go wrong on different rows, so that their errors cancel. The "
        "lower the correlation of two models’ errors, the more they can gain from each other."),
    .panel = "voting",
    .why_not = tutti_needs_scored_voters,
    .build = build,
};
