/* The readings of a file that the user is asked to choose between, as radio buttons. */
#pragma once

#include "engine/import/roles/question.h"

#include <gtk/gtk.h>

typedef void (*TuttiChoiceFunc)(const TuttiReadingChoice *choice, gpointer user_data);

/* The first of `choices` starts selected. They must outlive `list`. */
void tutti_mapping_choices_fill(GtkListBox *list, const GPtrArray *choices,
                                TuttiChoiceFunc on_chosen, gpointer user_data);
