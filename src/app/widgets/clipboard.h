/* A table from the clipboard, such as cells copied in a spreadsheet, read as a file would be. */
#pragma once

#include "engine/table/table.h"

#include <gtk/gtk.h>

/* Borrows `table`, which has no file. */
typedef void (*TuttiPastedFunc)(GtkWidget *owner, TuttiTable *table);

/* Reads off the main thread, and shows any error itself. `is_second` is as in TuttiReadOptions.
 * `on_pasted` runs only while `owner` is still in a window. */
void tutti_paste_table(GtkWidget *owner, gboolean is_second, TuttiPastedFunc on_pasted);
