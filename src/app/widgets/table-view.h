/* A card with a table of any size: sortable by its headings, with one selected row, and copied
 * with Ctrl+C or its context menu. It is as tall as its rows, up to the "max-height" property;
 * "label" names it for screen readers, and "searchable" gives it a search box. Rows are always
 * numbered as in the source.
 *
 * Signals:
 *   "row-chosen"            The user changed the selection.
 *   "cell-activated" (int)  A double click on that column of the selected row, or Enter with -1.
 *   "rows-listed"           Other rows may be listed now. */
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

/* The guint32 rows that are left by that and by the search; NULL where all are. */
const GArray *tutti_table_view_get_listed(TuttiTableView *self);

/* As a click on a heading does. -1 is the source's own order. */
void tutti_table_view_sort(TuttiTableView *self, int column, gboolean descending);

/* Forgets the search, the sorting and the scroll position. A panel does this to its tables when
 * another file is opened. */
void tutti_table_view_start_over(TuttiTableView *self);

/* -1 stands for none. Selecting scrolls to the row and emits nothing. */
gssize tutti_table_view_get_selected(TuttiTableView *self);
void tutti_table_view_select(TuttiTableView *self, gssize row);
