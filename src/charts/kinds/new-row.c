#include "charts/kinds/new-row.h"

#include "charts/kinds/explain/kinds.h"
#include "engine/analysis/predictors.h"
#include "engine/table/twins.h"

const TuttiEntry *
tutti_applied_entry(const TuttiComparison *comparison, const TuttiView *view)
{
    const TuttiEntry *entry = tutti_comparison_find(comparison, view->applied);

    if (entry == NULL || entry->member->source == TUTTI_SOURCE_BASELINE)
        entry = comparison->recommended;
    return entry != NULL ? entry : tutti_comparison_leader(comparison);
}

gsize
tutti_applied_row(const TuttiView *view, gsize n_rows)
{
    return view->new_row > 0 && view->new_row <= n_rows ? view->new_row - 1 : 0;
}

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiEntry *entry = tutti_applied_entry(analysis->comparison, view);

    if (entry == NULL || !tutti_entry_has_predictor(analysis, entry) ||
        analysis->settings->new_rows == NULL)
        return _("This chart needs new rows, and a model that can predict them.");
    return NULL;
}

/* The positive class, or of more classes the row's answer; −1 on failure. */
static int
choose_output(const TuttiAnalysis *analysis, const TuttiEntry *entry, gsize row,
              const TuttiRun *run, GError **error)
{
    const TuttiTarget *target = analysis->comparison->target;
    g_autoptr(TuttiPredictor) predictor = NULL;
    g_autoptr(TuttiMember) answers = NULL;

    if (target->n_classes <= 2)
        return target->n_classes == 2 ? (int)tutti_target_positive(target) : 0;
    predictor = tutti_entry_dup_predictor(analysis, entry, run, error);
    if (predictor != NULL)
        answers = tutti_predictor_predict_table(predictor, analysis->settings->new_rows, NULL, run,
                                                error);
    return answers != NULL ? answers->predictions.labels[row] : -1;
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiEntry *entry = tutti_applied_entry(analysis->comparison, view);
    const TuttiJoin *scored = analysis->join;
    TuttiTable *table = analysis->settings->new_rows;
    gsize row = tutti_applied_row(view, table->n_rows);
    g_autoptr(TuttiJoin) rows = tutti_join_new_empty(table);
    int output = choose_output(analysis, entry, row, run, error);
    g_autofree char *title = NULL;

    if (output < 0)
        return NULL;
    if (scored->id_column >= 0)
        rows->id_column = tutti_find_twin(scored->table->columns[scored->id_column].name, table);
    title =
        tutti_row_dup_title(rows, rows->id_column < 0 ? tutti_table_count_place(table, row) : row);
    return tutti_waterfall_chart_new(analysis, entry, output, table, row, title, run, error);
}

const TuttiChartKind tutti_new_row_chart = {
    .id = "new-row",
    .title = N_("Why this new row"),
    .help =
        N_("From the mean to the answer for the chosen new row, with one step for each column."),
    .panel = "predict",
    .uses = TUTTI_USES_MEMBER | TUTTI_USES_ROW,
    .why_not = why_not,
    .build = build,
};
