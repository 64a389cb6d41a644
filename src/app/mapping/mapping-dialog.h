/* Shows and changes what each column of a file of model outputs is. */
#pragma once

#include "engine/members/outputs.h"

#include <gtk/gtk.h>

/* `outputs` is borrowed, and states the role of every column. */
typedef void (*TuttiMappingFunc)(TuttiOutputs *outputs, gpointer user_data);

/* `roles_in_force` is NULL where the file could not be joined; `problem` then says why. */
void tutti_mapping_dialog_present(GtkWindow *parent, TuttiOutputs *outputs,
                                  GHashTable *roles_in_force, const char *problem,
                                  TuttiMappingFunc on_accept, gpointer user_data);
