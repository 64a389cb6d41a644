/* A card with a table of any size: sortable by its headings, with one selected row, and copied
 * with Ctrl+C or its context menu. It is as tall as its rows, up to the "max-height" property;
 * "label" names it for screen readers, and "searchable" gives it a search box. Rows are always
 * numbered as in the source.
 *
 * Signal "row-chosen" (no arguments): the user changed the selection. */
#pragma once

#include "app/widgets/table-source.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_TABLE_VIEW (tutti_table_view_get_type())
G_DECLARE_FINAL_TYPE(TuttiTableView, tutti_table_view, TUTTI, TABLE_VIEW, GtkBox)

/* Takes `source`; NULL empties the table. With the same headings as before this is cheap, and
 * keeps the sorting and the scroll position. */
void tutti_table_view_set_source(TuttiTableView *self, TuttiTableSource *source);

/* Lists only these rows; NULL lists all. */
void tutti_table_view_show_only(TuttiTableView *self, TuttiRowSet *rows);

/* As a click on a heading does. -1 is the source's own order. */
void tutti_table_view_sort(TuttiTableView *self, int column, gboolean descending);

/* Forgets the search, the sorting and the scroll position. A panel does this to its tables when
 * another file is opened. */
void tutti_table_view_start_over(TuttiTableView *self);

/* -1 stands for none. Selecting scrolls to the row and emits nothing. */
gssize tutti_table_view_get_selected(TuttiTableView *self);
void tutti_table_view_select(TuttiTableView *self, gssize row);
