/* Shows and changes what each column of a file of model outputs is. */
#pragma once

#include "engine/import/roles/outputs.h"
#include "engine/import/roles/question.h"

#include <gtk/gtk.h>

/* `roles` states the role of every column, or is NULL where the user left the file out.
 * `target` is the dataset's column that they chose to predict, or NULL. */
typedef void (*TuttiMappingFunc)(TuttiTable *table, GHashTable *roles, const char *target,
                                 gpointer user_data);

/* `roles_in_force` is NULL where the file could not be joined; `problem` then says why, or
 * asks which reading is right. */
void tutti_mapping_dialog_present(GtkWindow *parent, TuttiOutputs *outputs,
                                  GHashTable *roles_in_force, const GError *problem,
                                  gboolean is_only_file, TuttiMappingFunc on_accept,
                                  gpointer user_data);
