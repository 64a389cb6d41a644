/* Which rows a table view lists, and in what order. */
#include "app/widgets/table-view-private.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>

#define MAX_CELLS_LISTED_AT_ONCE 50000

typedef struct {
    TuttiTableSource *source;
    TuttiTableQuery query;
} Request;

static void
request_free(gpointer data)
{
    g_autofree Request *request = data;

    tutti_table_source_unref(request->source);
    g_clear_pointer(&request->query.among, tutti_row_set_unref);
    g_free(request->query.search);
}

static guint
position_of(TuttiTableView *self, gssize row)
{
    if (self->source == NULL || row < 0 || (gsize)row >= self->source->n_rows)
        return GTK_INVALID_LIST_POSITION;
    if (self->order == NULL)
        return row;
    for (guint position = 0; position < self->order->len; position++)
        if (g_array_index(self->order, guint32, position) == row)
            return position;
    return GTK_INVALID_LIST_POSITION;
}

static void
show_selection(TuttiTableView *self)
{
    self->selecting = TRUE;
    tutti_row_model_select(self->rows, position_of(self, self->selected));
    self->selecting = FALSE;
}

static void
reveal_selection(TuttiTableView *self)
{
    GtkWidget *header = gtk_widget_get_first_child(GTK_WIDGET(self->columns));

    tutti_row_model_reveal(self->rows, GTK_LIST_VIEW(gtk_widget_get_next_sibling(header)));
}

void
tutti_table_view_set_order(TuttiTableView *self, GArray *order)
{
    gsize n_rows = self->source != NULL ? self->source->n_rows : 0;
    gsize n_listed = order != NULL ? order->len : n_rows;
    /* Translators: how many rows a search has found, as in “12 of 344”. */
    g_autofree char *count = g_strdup_printf(_("%1$s of %2$s"), tutti_format_count(n_listed).text,
                                             tutti_format_count(n_rows).text);

    g_clear_pointer(&self->order, g_array_unref);
    self->order = order;
    tutti_row_model_resize(self->rows, n_listed);
    gtk_label_set_text(self->count_label, n_listed < n_rows ? count : "");
    tutti_table_view_refresh_cells(self);
    show_selection(self);
    g_signal_emit_by_name(self, "rows-listed");
}

const GArray *
tutti_table_view_get_listed(TuttiTableView *self)
{
    return self->order != NULL && self->order->len < self->source->n_rows ? self->order : NULL;
}

static gpointer
list_rows(gpointer input, const TuttiRun *run, GError **error)
{
    Request *request = input;

    return tutti_table_source_list(request->source, &request->query, run);
}

static void
on_listed(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    tutti_table_view_set_order(owner, result);
}

void
tutti_table_view_list_rows(TuttiTableView *self)
{
    static const TuttiJobKind listing = {list_rows, on_listed, request_free,
                                         (GDestroyNotify)g_array_unref};
    Request request = {self->source, self->query};

    tutti_job_cancel(self->list_job);
    if (self->source == NULL ||
        (self->query.sort_column < 0 && self->query.among == NULL && self->query.search == NULL)) {
        tutti_table_view_set_order(self, NULL);
    } else if (self->source->n_rows * self->source->headings->len <= MAX_CELLS_LISTED_AT_ONCE) {
        tutti_table_view_set_order(self, list_rows(&request, NULL, NULL));
    } else {
        tutti_table_source_ref(self->source);
        request.query.search = g_strdup(self->query.search);
        if (self->query.among != NULL)
            tutti_row_set_ref(self->query.among);
        tutti_job_start(self->list_job, &listing, g_memdup2(&request, sizeof request));
    }
}

static void
list_from_top(TuttiTableView *self)
{
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    tutti_table_view_list_rows(self);
}

void
tutti_table_view_sort(TuttiTableView *self, int column, gboolean descending)
{
    g_return_if_fail(column < 0 ||
                     (self->source != NULL && (guint)column < self->source->headings->len));

    self->query.sort_column = column;
    self->query.descending = descending;
    tutti_table_view_show_sort_arrow(self);
    list_from_top(self);
}

void
tutti_table_view_show_only(TuttiTableView *self, TuttiRowSet *rows)
{
    if (rows == self->query.among)
        return;
    g_clear_pointer(&self->query.among, tutti_row_set_unref);
    self->query.among = rows != NULL ? tutti_row_set_ref(rows) : NULL;
    list_from_top(self);
}

void
tutti_table_view_search(TuttiTableView *self, const char *text)
{
    g_autofree char *search = g_strstrip(g_strdup(text));

    if (g_str_equal(search, self->query.search != NULL ? self->query.search : ""))
        return;
    g_free(self->query.search);
    self->query.search = *search != '\0' ? g_steal_pointer(&search) : NULL;
    list_from_top(self);
}

void
tutti_table_view_start_over(TuttiTableView *self)
{
    g_clear_pointer(&self->query.search, g_free);
    g_clear_pointer(&self->query.among, tutti_row_set_unref);
    gtk_editable_set_text(self->search, "");
    gtk_adjustment_set_value(gtk_scrolled_window_get_hadjustment(self->scroller), 0);
    tutti_table_view_sort(self, -1, FALSE);
    if (self->first_column > 0)
        tutti_table_view_show_page(self, 0);
}

void
tutti_table_view_select(TuttiTableView *self, gssize row)
{
    if (row == self->selected)
        return;
    self->selected = row;
    show_selection(self);
    reveal_selection(self);
}
