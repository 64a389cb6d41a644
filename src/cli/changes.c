#include "cli/changes.h"

#include "cli/json.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "engine/analysis/changes/change.h"
#include "present/changes.h"

static gboolean
add_condition(TuttiSettings *settings, const char *text, GError **error)
{
    g_auto(TuttiFilter) condition = {NULL};

    if (!tutti_option_check_text(text, error) ||
        !tutti_filter_parse(&condition, text, tutti_settings_get_rows(settings, FALSE),
                            settings->test, error))
        return FALSE;
    tutti_edit_condition(settings, &condition);
    return TRUE;
}

static gboolean
drop_rows(TuttiSettings *settings, char *const *lists, GError **error)
{
    gsize n_rows = tutti_settings_get_rows(settings, FALSE)->n_rows;
    g_autoptr(GPtrArray) items = tutti_option_items(lists);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autofree guint8 *dropped = g_new0(guint8, n_rows + 1);
    guint64 number;

    for (guint i = 0; i < items->len; i++) {
        if (!tutti_option_count("--drop-row", items->pdata[i], 1, n_rows, &number, error))
            return FALSE;
        dropped[number - 1] = TRUE;
    }
    for (guint32 row = 0; row < n_rows; row++)
        if (dropped[row])
            g_array_append_val(rows, row);
    tutti_edit_rows(settings, FALSE, (guint32 *)rows->data, rows->len, TRUE);
    return TRUE;
}

static gboolean
add_correction(TuttiSettings *settings, const char *text, GError **error)
{
    const TuttiTable *table = tutti_settings_get_rows(settings, FALSE);
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    g_auto(TuttiFilter) cell = {NULL};
    guint64 number;

    if (!tutti_option_check_text(text, error))
        return FALSE;
    if (g_strv_length(parts) < 2 || !tutti_filter_parse(&cell, parts[1], table, NULL, NULL) ||
        cell.op != TUTTI_EQUAL)
        return tutti_option_fail("--correct", text, "N:COLUMN=VALUE", error);
    if (!tutti_option_count("--correct", parts[0], 1, table->n_rows, &number, error))
        return FALSE;
    tutti_edit_cell(settings, FALSE, number - 1, cell.column, cell.value);
    return TRUE;
}

gboolean
tutti_choices_apply_changes(const TuttiChoices *self, TuttiSettings *settings, GError **error)
{
    for (char **text = self->correct; text != NULL && *text != NULL; text++)
        if (!add_correction(settings, *text, error))
            return FALSE;
    for (char **text = self->where; text != NULL && *text != NULL; text++)
        if (!add_condition(settings, *text, error))
            return FALSE;
    return self->drop_rows == NULL || drop_rows(settings, self->drop_rows, error);
}

void
tutti_changes_print_text(const TuttiAnalysis *analysis)
{
    for (guint i = 0; i < analysis->settings->changes->len; i++)
        tutti_terminal_say(tutti_change_describe(analysis, i));
}

static void
add_change(JsonBuilder *json, const TuttiAnalysis *analysis, guint index)
{
    const TuttiChange *change = analysis->settings->changes->pdata[index];
    const TuttiJoin *joins[] = {analysis->training_join, analysis->join};

    tutti_json_begin_object(json, NULL);
    tutti_json_text(json, "kind", tutti_change_ids[change->kind]);
    tutti_json_flag(json, "applied", !change->lapsed);
    if (change->kind != TUTTI_CHANGE_LEAVE_OUT) {
        tutti_json_text(json, "column", change->condition.column);
        tutti_json_text(json, "value", change->condition.value);
    }
    if (change->kind == TUTTI_CHANGE_CONDITION) {
        tutti_json_text(json, "operator", tutti_operator_ids[change->condition.op]);
        tutti_json_count(json, "left_out", MAX(joins[0]->n_changed[index], 0));
        if (joins[1] != joins[0])
            tutti_json_count(json, "left_out_of_test", MAX(joins[1]->n_changed[index], 0));
    } else if (!change->lapsed) {
        tutti_json_text(json, "file", change->table->name);
        tutti_json_begin_array(json, "rows");
        for (guint i = 0; i < change->rows->len; i++)
            tutti_json_count(json, NULL, g_array_index(change->rows, guint32, i) + 1);
        json_builder_end_array(json);
    }
    json_builder_end_object(json);
}

void
tutti_changes_add_json(JsonBuilder *json, const TuttiAnalysis *analysis)
{
    tutti_json_begin_array(json, "changes");
    for (guint i = 0; i < analysis->settings->changes->len; i++)
        add_change(json, analysis, i);
    json_builder_end_array(json);
}
