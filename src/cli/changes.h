/* The options that leave out rows and correct cells, and what the result says of them. */
#pragma once

#include "cli/choices.h"

#include <json-glib/json-glib.h>

/* Once the files have been read. */
gboolean tutti_choices_apply_changes(const TuttiChoices *self, TuttiSettings *settings,
                                     GError **error);

void tutti_changes_print_text(const TuttiAnalysis *analysis);
void tutti_changes_add_json(JsonBuilder *json, const TuttiAnalysis *analysis);
