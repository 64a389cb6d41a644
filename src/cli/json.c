#include "cli/json.h"

#include "present/notes.h"

#include <math.h>

static JsonBuilder *
at(JsonBuilder *json, const char *key)
{
    return key != NULL ? json_builder_set_member_name(json, key) : json;
}

void
tutti_json_text(JsonBuilder *json, const char *key, const char *text)
{
    g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;

    if (valid != NULL)
        json_builder_add_string_value(at(json, key), valid);
    else
        json_builder_add_null_value(at(json, key));
}

void
tutti_json_number(JsonBuilder *json, const char *key, double value)
{
    if (isfinite(value))
        json_builder_add_double_value(at(json, key), value);
    else
        json_builder_add_null_value(at(json, key));
}

void
tutti_json_count(JsonBuilder *json, const char *key, guint64 count)
{
    json_builder_add_int_value(at(json, key), (gint64)count);
}

void
tutti_json_flag(JsonBuilder *json, const char *key, gboolean flag)
{
    json_builder_add_boolean_value(at(json, key), flag);
}

void
tutti_json_texts(JsonBuilder *json, const char *key, char *const *texts, guint n_texts)
{
    tutti_json_begin_array(json, key);
    for (guint i = 0; i < n_texts; i++)
        tutti_json_text(json, NULL, texts[i]);
    json_builder_end_array(json);
}

void
tutti_json_notes(JsonBuilder *json, const GPtrArray *notes)
{
    tutti_json_begin_array(json, "notes");
    for (guint i = 0; i < notes->len; i++) {
        g_autofree char *text = tutti_note_dup_english(notes->pdata[i]);

        tutti_json_text(json, NULL, text);
    }
    json_builder_end_array(json);
}

void
tutti_json_numbers(JsonBuilder *json, const char *key, const double *values, guint n_values)
{
    tutti_json_begin_array(json, key);
    for (guint i = 0; i < n_values; i++)
        tutti_json_number(json, NULL, values[i]);
    json_builder_end_array(json);
}

void
tutti_json_begin_object(JsonBuilder *json, const char *key)
{
    json_builder_begin_object(at(json, key));
}

void
tutti_json_begin_array(JsonBuilder *json, const char *key)
{
    json_builder_begin_array(at(json, key));
}

void
tutti_json_print(JsonBuilder *json)
{
    g_autoptr(JsonNode) root = json_builder_get_root(json);
    g_autofree char *text = json_to_string(root, TRUE);

    g_print("%s\n", text);
}
