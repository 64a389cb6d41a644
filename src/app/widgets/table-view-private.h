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
    GtkWidget *scrollbar, *pager;
    GtkLabel *page_label;
    GMenu *sort_menu;
    GMenuModel *context_menu;
    GtkWidget *popover;
    TuttiRowModel *rows;

    TuttiTableSource *source;
    guint32 *order; /* The source's row at each position; NULL while they are the same. */
    gssize selected;
    gboolean selecting; /* Whether the program, not the user, is changing the selection. */

    guint first_column, n_built, builder_id;
    GHashTable *bound_cells; /* The set of GtkListItem that show a row. */

    int sort_column; /* -1 for none. */
    gboolean descending;
    TuttiJob *sort_job, *copy_job;
};

/* table-view-actions.c */
void tutti_table_view_install_actions(GtkWidgetClass *klass);

/* table-view-columns.c */
void tutti_table_view_show_page(TuttiTableView *self, guint first_column);
void tutti_table_view_refresh_cells(TuttiTableView *self);

static inline gsize
tutti_table_view_row_at(const TuttiTableView *self, guint position)
{
    return self->order != NULL ? self->order[position] : position;
}
