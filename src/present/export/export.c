#include "present/export/export.h"

#include "engine/analysis/predictors.h"
#include "engine/base/memory.h"
#include "engine/inspect/ballot.h"
#include "engine/table/write.h"
#include "engine/validation/uses.h"
#include "present/export/sheet.h"
#include "present/export/table-file.h"
#include "present/findings.h"
#include "present/scope.h"
#include "present/score-table.h"

static void
append_scores(GString *out, const TuttiAnalysis *analysis, const TuttiScoreTable *table, guint row)
{
    const TuttiEntry *entry = table->rows[row];

    tutti_csv_append_text(out, entry->member->name, ',');
    g_string_append_printf(out, ",%s", tutti_entry_source_id(analysis, entry));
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
        append_scores(text, analysis, table, row);
        append_scope(text, analysis, table->rows[row]);
    }
    return tutti_table_file_replace(path, text, run, error);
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

static TuttiPredictions
as_predictions(const TuttiTarget *target)
{
    return (TuttiPredictions){target->n_rows, target->n_classes, target->values, target->classes};
}

/* With its errors where there is an array to keep them in. */
static void
add_model(TuttiSheet *sheet, const TuttiMember *member, const gint32 *places,
          const TuttiTarget *target, GPtrArray *errors)
{
    const TuttiPredictions *answers = &member->predictions;
    g_autofree char *heading = g_strconcat(member->name, ":error", NULL);
    double *own;

    tutti_sheet_add_predictions(sheet, member->name, &member->predictions, places);
    if (errors == NULL)
        return;
    own = g_new(double, target->n_rows);
    for (gsize row = 0; row < target->n_rows; row++) {
        gssize place = places != NULL ? places[row] : (gssize)row;

        if (place < 0 || !tutti_member_predicts(member, place) ||
            !tutti_target_is_known(target, row))
            own[row] = NAN;
        else
            own[row] = target->n_classes > 0 ? answers->labels[place] != target->classes[row]
                                             : answers->values[place] - target->values[row];
    }
    g_ptr_array_add(errors, own);
    tutti_sheet_add_numbers(sheet, heading, own);
}

gboolean
tutti_export_predictions(const TuttiAnalysis *analysis, TuttiExtras extras, const char *path,
                         const TuttiRun *run, GError **error)
{
    const GPtrArray *entries = analysis->comparison->entries;
    const TuttiTarget *target = analysis->join->target;
    TuttiPredictions truth = as_predictions(target);
    g_autoptr(TuttiSheet) sheet = tutti_sheet_new(analysis->join);
    g_autofree gint32 *places = find_places(analysis);
    g_autoptr(GPtrArray) errors = NULL;

    if (extras & TUTTI_WITH_ERROR && target->n_known > 0) {
        if (!tutti_memory_check((double)entries->len * target->n_rows * sizeof(double), error))
            return FALSE;
        errors = g_ptr_array_new_with_free_func(g_free);
    }
    /* Without a dataset, the table's columns are one model's outputs. */
    if (extras & TUTTI_WITH_INPUTS && analysis->settings->data != NULL)
        tutti_sheet_add_inputs(sheet, analysis->join->target_column);
    if (extras & TUTTI_WITH_TRUTH && target->n_known > 0)
        tutti_sheet_add_answers(sheet, target->name, &truth, NULL);
    /* Imported and trained members also know the rows that were not scored. */
    for (guint i = 0; i < analysis->members->len; i++)
        add_model(sheet, analysis->members->pdata[i], NULL, target, errors);
    for (guint i = 0; i < analysis->comparison->combined->len; i++)
        add_model(sheet, ((TuttiEntry *)analysis->comparison->combined->pdata[i])->member, places,
                  target, errors);
    for (guint i = 0; i < entries->len; i++) {
        const TuttiMember *member = ((TuttiEntry *)entries->pdata[i])->member;

        if (member->source == TUTTI_SOURCE_BASELINE)
            tutti_sheet_add_predictions(sheet, member->name, &member->predictions, places);
    }
    return tutti_sheet_write(sheet, NULL, path, run, error);
}

gboolean
tutti_export_disagreements(const TuttiAnalysis *analysis, const char *path, const TuttiRun *run,
                           GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiTarget *target = analysis->join->target;
    TuttiPredictions truth = as_predictions(target);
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
