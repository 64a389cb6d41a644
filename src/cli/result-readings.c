#include "cli/result-readings.h"

#include "cli/json.h"
#include "cli/terminal.h"
#include "engine/import/roles/question.h"
#include "present/notes.h"
#include "present/readings.h"

#include <glib/gi18n-lib.h>

void
tutti_readings_print_text(const TuttiAnalysis *analysis)
{
    const GPtrArray *outputs = analysis->settings->outputs;

    for (guint i = 0; i < outputs->len; i++) {
        g_autofree char *sentences = tutti_describe_reading(analysis, i, " ");

        tutti_terminal_say(
            g_strdup_printf("%s: %s", ((TuttiOutputs *)outputs->pdata[i])->table->name, sentences));
    }
    if (outputs->len > 0)
        g_print("\n");
}

void
tutti_readings_add_json(JsonBuilder *json, const TuttiAnalysis *analysis)
{
    tutti_json_begin_array(json, "readings");
    for (guint i = 0; i < analysis->settings->outputs->len; i++) {
        g_auto(TuttiShownReading) reading = tutti_shown_reading(analysis, i);

        tutti_json_begin_object(json, NULL);
        tutti_json_text(json, "file", reading.file);
        tutti_json_text(json, "truth", reading.truth);
        tutti_json_text(json, "truth_by", tutti_sign_ids[reading.decided->sign]);
        tutti_json_text(json, "runner_up", reading.decided->runner_up);
        tutti_json_text(json, "id", reading.id);
        tutti_json_text(json, "matched_by", tutti_match_ids[reading.decided->match]);
        tutti_json_text(json, "conversion", tutti_conversion_ids[reading.decided->conversion]);
        tutti_json_begin_object(json, "models");
        for (guint m = 0; m < reading.models->len; m++) {
            const GPtrArray *columns = reading.columns->pdata[m];

            tutti_json_texts(json, reading.models->pdata[m], (char **)columns->pdata, columns->len);
        }
        json_builder_end_object(json);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

char *
tutti_role_dup_text(const TuttiColumnRole *role)
{
    return g_strconcat(role->model != NULL ? role->model : "", role->model != NULL ? "/" : "",
                       tutti_role_id(role->role), role->class_name != NULL ? ":" : "",
                       role->class_name, NULL);
}

/* The line is meant to be pasted into a shell. */
static void
append_option(GString *line, const char *option, const char *value)
{
    g_autofree char *quoted =
        g_regex_match_simple("^\\w[\\w=:/.-]*$", value, G_REGEX_DOLLAR_ENDONLY, 0)
            ? g_strdup(value)
            : g_shell_quote(value);

    g_string_append_printf(line, " %s %s", option, quoted);
}

void
tutti_readings_tell_choices(const GPtrArray *choices)
{
    tutti_terminal_tell("", _("Add the options of the right reading. The first is the likeliest."));
    for (guint i = 0; i < choices->len; i++) {
        const TuttiReadingChoice *choice = choices->pdata[i];
        g_autoptr(GList) columns =
            g_list_sort(g_hash_table_get_keys(choice->stated), (GCompareFunc)g_strcmp0);
        g_autofree char *summary = tutti_note_dup_text(choice->summary);
        g_autoptr(GString) line = g_string_new(NULL);

        if (choice->target != NULL)
            append_option(line, "--target", choice->target);
        for (GList *column = columns; column != NULL; column = column->next) {
            g_autofree char *role =
                tutti_role_dup_text(g_hash_table_lookup(choice->stated, column->data));
            g_autofree char *value = g_strconcat(column->data, "=", role, NULL);

            append_option(line, "--role", value);
        }
        tutti_terminal_tell("  ", summary);
        tutti_terminal_tell("     ", line->str);
    }
}
