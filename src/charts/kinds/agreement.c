#include "charts/kinds/kinds.h"
#include "engine/inspect/diversity.h"

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    g_autofree double *agreement = tutti_agreement_new(comparison, run, error);
    TuttiCells cells = {_("Correlation of predictions"), .values = agreement};
    TuttiChart *chart;

    if (agreement == NULL)
        return NULL;
    chart = tutti_chart_begin(analysis, _("How far the models agree"));
    if (comparison->target->task == TUTTI_TASK_CLASSIFICATION) {
        cells = (TuttiCells){_("Rows given the same class"), .values = agreement,
                             .unit = TUTTI_UNIT_PERCENT};
        tutti_chart_set_subtitle(chart, _("All of them give the same class on %s of the rows."),
                                 tutti_format_percent(tutti_unanimous_share(comparison)).text);
    } else {
        tutti_chart_set_subtitle(chart, "%s",
                                 _("Near 1, two models’ predictions rise and fall together."));
    }
    tutti_chart_add_voter_matrix(chart, comparison, cells);
    return chart;
}

const TuttiChartKind tutti_agreement_chart = {
    .id = "agreement",
    .title = N_("How far the models agree"),
    .help =
        N_("Each cell compares two models’ predictions, which needs no true values. Agreement does "
           "not show that they are right, but models that always agree add nothing to each other."),
    .panel = "voting",
    .why_not = tutti_needs_voters,
    .build = build,
};
