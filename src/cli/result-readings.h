/* How the files of outputs were read, or could be. */
#pragma once

#include "engine/analysis/analysis.h"

#include <json-glib/json-glib.h>

void tutti_readings_print_text(const TuttiAnalysis *analysis);
void tutti_readings_add_json(JsonBuilder *json, const TuttiAnalysis *analysis);

/* On standard error, each of a question's `choices` (TuttiReadingChoice) with the options that pick
 * it. */
void tutti_readings_tell_choices(const GPtrArray *choices);

/* As --role takes it. */
char *tutti_role_dup_text(const TuttiColumnRole *role);
