#pragma once

#include "app/core/job.h"
#include "app/widgets/row-model.h"
#include "app/widgets/table-view.h"

/* GtkColumnView builds cells for every column, on screen or not. */
#define TUTTI_COLUMNS_PER_PAGE 32

struct _TuttiTableView {
    GtkBox parent_instance;

    GtkScrolledWindow *scroller;
    GtkColumnView *columns;
    GtkWidget *search_bar, *scrollbar, *pager;
    GtkEditable *search;
    GtkLabel *count_label, *page_label;
    GMenu *sort_menu;
    GMenuModel *context_menu;
    GtkWidget *popover;
    TuttiRowModel *rows;

    TuttiTableSource *source;
    TuttiTableQuery query;
    GArray *order; /* The source's row at each position; NULL while they are the same. */
    gssize selected;
    int pressed_column; /* Under the latest click, or -1. */
    gboolean selecting; /* Whether the program, not the user, is changing the selection. */
    gboolean arrowing;  /* Likewise, the arrow that shows the sorting. */

    guint first_column, n_built, builder_id;
    GHashTable *bound_cells; /* The set of GtkListItem that show a row. */

    TuttiJob *list_job, *copy_job;
};

/* table-view-actions.c */
void tutti_table_view_install_actions(GtkWidgetClass *klass);

/* table-view-columns.c */
void tutti_table_view_show_page(TuttiTableView *self, guint first_column);
void tutti_table_view_refresh_cells(TuttiTableView *self);
int tutti_table_view_column_at(TuttiTableView *self, double x, double y);
void tutti_table_view_show_sort_arrow(TuttiTableView *self);

/* table-view-rows.c. Setting an order takes it. */
void tutti_table_view_set_order(TuttiTableView *self, GArray *order);
void tutti_table_view_list_rows(TuttiTableView *self);
void tutti_table_view_search(TuttiTableView *self, const char *text);

static inline guint
tutti_table_view_n_listed(const TuttiTableView *self)
{
    return self->order != NULL ? self->order->len : self->source->n_rows;
}

static inline gsize
tutti_table_view_row_at(const TuttiTableView *self, guint position)
{
    return self->order != NULL ? g_array_index(self->order, guint32, position) : position;
}
