#pragma once

#include "engine/analysis/settings.h"

#include <gtk/gtk.h>

void tutti_mapping_dialog_present(GtkWindow *parent, TuttiOutputs *outputs,
                                  GHashTable *roles_in_force, const char *problem,
                                  void (*on_accept)(TuttiOutputs *, gpointer), gpointer data);
#pragma weak tutti_apply
#pragma weak tutti_export_predictions
#pragma weak tutti_export_scores
#pragma weak tutti_mapping_dialog_present
