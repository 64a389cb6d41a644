#include "present/export/export.h"

#include "engine/base/file.h"
#include "engine/inspect/ballot.h"
#include "engine/table/write.h"
#include "engine/validation/uses.h"
#include "present/export/sheet.h"
#include "present/findings.h"
#include "present/scope.h"
#include "present/score-table.h"

static void
append_scores(GString *out, const TuttiScoreTable *table, guint row)
{
    const TuttiEntry *entry = table->comparison->entries->pdata[row];

    tutti_csv_append_text(out, entry->member->name, ',');
    g_string_append_printf(out, ",%s", tutti_source_id(entry->member->source));
    for (guint column = 0; column < table->n_columns; column++)
        tutti_csv_append_number(g_string_append_c(out, ','),
                                tutti_score_table_number(table, row, column));
    for (guint side = 0; side < 2; side++)
        tutti_csv_append_number(g_string_append_c(out, ','), entry->against_baseline[side]);
}

/* The cells that say what a line's scores are for. Only trained models are known to use a leak. */
static void
append_scope(GString *out, const TuttiAnalysis *analysis, const TuttiEntry *entry)
{
    const char *column = tutti_validation_column_name(analysis);
    gboolean has_learned =
        analysis->trained->len > 0 &&
        (entry->member->source == TUTTI_SOURCE_TRAINED || entry->combiner != NULL);
    g_autofree char *leaks = NULL;

    if (has_learned)
        leaks = tutti_findings_join(tutti_plan_list_columns(analysis->plan, TUTTI_USE_GIVES_AWAY),
                                    tutti_plan_list_columns(analysis->plan, TUTTI_USE_KEPT_PART));
    g_string_append_printf(out, ",%s,",
                           tutti_validation_id(tutti_analysis_validation(analysis).kind));
    tutti_csv_append_text(out, column != NULL ? column : "", ',');
    tutti_csv_append_text(g_string_append_c(out, ','), leaks != NULL ? leaks : "", ',');
    g_string_append_c(out, '\n');
}

gboolean
tutti_export_scores(const TuttiAnalysis *analysis, const char *path, const TuttiRun *run,
                    GError **error)
{
    g_autoptr(TuttiScoreTable) table =
        tutti_score_table_new(analysis->comparison, TUTTI_SCORES_FILED);
    const char *chosen = tutti_metric_info(analysis->comparison->metric)->id;
    g_autoptr(GString) text = g_string_new("model,source");

    for (guint column = 0; column < table->n_columns; column++)
        g_string_append_printf(text, ",%s", tutti_metric_info(table->columns[column].metric)->id);
    g_string_append_printf(text, ",%s_minus_baseline_low,%s_minus_baseline_high", chosen, chosen);
    g_string_append(text, ",validation,validation_column,target_given_away_by\n");
    for (guint row = 0; row < table->n_rows; row++) {
        append_scores(text, table, row);
        append_scope(text, analysis, table->comparison->entries->pdata[row]);
    }
    return tutti_file_replace(path, text->str, text->len, run, error);
}

/* For each row of the join, its position among the scored rows, or -1. */
static gint32 *
find_places(const TuttiAnalysis *analysis)
{
    gsize n_rows = analysis->join->table->n_rows;
    gint32 *places = g_new(gint32, n_rows + 1);

    memset(places, -1, n_rows * sizeof *places);
    for (gsize i = 0; i < analysis->comparison->n_rows; i++)
        places[analysis->comparison->rows[i]] = (gint32)i;
    return places;
}

gboolean
tutti_export_predictions(const TuttiAnalysis *analysis, const char *path, const TuttiRun *run,
                         GError **error)
{
    const GPtrArray *entries = analysis->comparison->entries;
    g_autoptr(TuttiSheet) sheet = tutti_sheet_new(analysis->join);
    g_autofree gint32 *places = find_places(analysis);

    /* Imported and trained members also know the rows that were not scored. */
    for (guint i = 0; i < analysis->members->len; i++)
        tutti_sheet_add_member(sheet, analysis->members->pdata[i], NULL);
    for (guint i = 0; i < analysis->comparison->combined->len; i++)
        tutti_sheet_add_member(
            sheet, ((TuttiEntry *)analysis->comparison->combined->pdata[i])->member, places);
    for (guint i = 0; i < entries->len; i++) {
        const TuttiMember *member = ((TuttiEntry *)entries->pdata[i])->member;

        if (member->source == TUTTI_SOURCE_BASELINE)
            tutti_sheet_add_member(sheet, member, places);
    }
    return tutti_sheet_write(sheet, NULL, path, run, error);
}

gboolean
tutti_export_disagreements(const TuttiAnalysis *analysis, const char *path, const TuttiRun *run,
                           GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiTarget *target = analysis->join->target;
    TuttiPredictions truth = {target->n_rows, target->n_classes, target->values, target->classes};
    g_autoptr(TuttiSheet) sheet = tutti_sheet_new(analysis->join);
    g_autoptr(GArray) rows = tutti_disagreements_new(comparison);
    g_autofree gint32 *places = find_places(analysis);

    for (guint i = 0; i < rows->len; i++)
        g_array_index(rows, guint32, i) = comparison->rows[g_array_index(rows, guint32, i)];
    if (target->n_known > 0)
        tutti_sheet_add_answers(sheet, target->name, &truth, NULL);
    for (guint i = 0; i < comparison->entries->len; i++) {
        const TuttiEntry *entry = comparison->entries->pdata[i];

        if (entry->voting || entry->combiner != NULL)
            tutti_sheet_add_answers(sheet, entry->member->name, &entry->member->predictions,
                                    places);
    }
    return tutti_sheet_write(sheet, rows, path, run, error);
}
