/* Shows and changes what each column of a file of model outputs is. */
#pragma once

#include "engine/members/outputs.h"

#include <gtk/gtk.h>

/* `outputs` is borrowed, and states the role of every column. Without `wanted` the user chose to
 * leave the file out. */
typedef void (*TuttiMappingFunc)(TuttiOutputs *outputs, gboolean wanted, gpointer user_data);

/* `roles_in_force` is NULL where the file could not be joined; `problem` then says why. */
void tutti_mapping_dialog_present(GtkWindow *parent, TuttiOutputs *outputs,
                                  GHashTable *roles_in_force, const char *problem,
                                  gboolean is_only_file, TuttiMappingFunc on_accept,
                                  gpointer user_data);
