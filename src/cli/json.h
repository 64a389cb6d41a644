/* Adds to the object that a JsonBuilder has open; with a NULL key, to its array. */
#pragma once

#include <json-glib/json-glib.h>

/* NULL text, and a number that is not finite, are written as null. */
void tutti_json_text(JsonBuilder *json, const char *key, const char *text);
void tutti_json_number(JsonBuilder *json, const char *key, double value);
void tutti_json_count(JsonBuilder *json, const char *key, guint64 count);
void tutti_json_flag(JsonBuilder *json, const char *key, gboolean flag);
void tutti_json_texts(JsonBuilder *json, const char *key, char *const *texts, guint n_texts);
void tutti_json_numbers(JsonBuilder *json, const char *key, const double *values, guint n_values);
/* JSON is for programs, so its notes are in English. */
void tutti_json_notes(JsonBuilder *json, const GPtrArray *notes);
void tutti_json_begin_object(JsonBuilder *json, const char *key);
void tutti_json_begin_array(JsonBuilder *json, const char *key);

void tutti_json_print(JsonBuilder *json);
