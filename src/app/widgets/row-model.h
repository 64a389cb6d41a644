/* A list that is only a count and one selected position, so that millions of rows cost nothing.
 * Its items are blank: a cell finds its text by its position. */
#pragma once

#include <gtk/gtk.h>

#define TUTTI_TYPE_ROW_MODEL (tutti_row_model_get_type())
G_DECLARE_FINAL_TYPE(TuttiRowModel, tutti_row_model, TUTTI, ROW_MODEL, GObject)

void tutti_row_model_resize(TuttiRowModel *self, guint n_rows);

/* GTK_INVALID_LIST_POSITION stands for none. */
guint tutti_row_model_get_selected(TuttiRowModel *self);
void tutti_row_model_select(TuttiRowModel *self, guint position);

/* Scrolls `list`, whose model this is, to the selected row. */
void tutti_row_model_reveal(TuttiRowModel *self, GtkListView *list);
