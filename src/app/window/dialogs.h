#pragma once

#include "engine/analysis/settings.h"
#include "engine/table/read.h"

#include <gtk/gtk.h>

void
tutti_import_dialog_present(GtkWindow *parent, const char *path, const TuttiReadOptions *initial,
                            void (*on_accept)(const char *path, const TuttiReadOptions *, gpointer),
                            gpointer data);
void tutti_mapping_dialog_present(GtkWindow *parent, TuttiOutputs *outputs,
                                  GHashTable *roles_in_force, const char *problem,
                                  void (*on_accept)(TuttiOutputs *, gpointer), gpointer data);
void tutti_train_dialog_present(GtkWindow *parent, TuttiTask task, const GPtrArray *recipes,
                                void (*on_accept)(GPtrArray *recipes, gpointer), gpointer data);
