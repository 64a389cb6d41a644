/* Overrides what the reader guesses about a file, with a live preview. */
#pragma once

#include "engine/table/read.h"

#include <gtk/gtk.h>

typedef void (*TuttiImportFunc)(const char *path, const TuttiReadOptions *options,
                                gpointer user_data);

/* `initial` may be NULL. `on_accept` borrows its arguments, and is not called on cancel. */
void tutti_import_dialog_present(GtkWindow *parent, const char *path,
                                 const TuttiReadOptions *initial, TuttiImportFunc on_accept,
                                 gpointer user_data);
