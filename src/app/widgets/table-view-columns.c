/* The columns of a table view and their cells. */
#include "app/widgets/stock.h"
#include "app/widgets/table-view-private.h"
#include "app/widgets/text.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>

#define MEASURED_ROWS 24
#define MAX_CELL_BYTES 400
#define MAX_TEXT_WIDTH 360
#define CELL_PADDING 18
#define SORT_ARROW_WIDTH 21
#define BUILD_MICROSECONDS 15000

/* The index of the source's column, on a factory and on its cells. */
#define COLUMN_KEY "tutti-column"

static guint
column_of(gpointer object)
{
    return GPOINTER_TO_UINT(g_object_get_data(object, COLUMN_KEY));
}

static GString *
cell_text(const TuttiTableSource *source, gsize row, guint column)
{
    GString *text = g_string_new(NULL);

    source->cells->cell(source->data, row, column, text);
    if (text->len > MAX_CELL_BYTES)
        g_string_truncate(text, g_utf8_prev_char(text->str + MAX_CELL_BYTES) - text->str);
    g_strdelimit(text->str, "\t\r\n", ' ');
    return text;
}

static void
fill_cell(TuttiTableView *self, GtkListItem *item)
{
    const TuttiTableSource *source = self->source;
    GtkWidget *cell = gtk_list_item_get_child(item);
    guint position = gtk_list_item_get_position(item);

    if (source == NULL || position >= tutti_table_view_n_listed(self))
        return;

    gsize row = tutti_table_view_row_at(self, position);
    guint column = column_of(item);
    g_autoptr(GString) text = cell_text(source, row, column);

    gtk_inscription_set_text(GTK_INSCRIPTION(cell), text->str);
    tutti_widget_set_css_class(cell, "strong",
                               source->cells->is_strong != NULL &&
                                   source->cells->is_strong(source->data, row, column));
    tutti_widget_set_css_class(cell, "struck",
                               source->cells->is_struck != NULL &&
                                   source->cells->is_struck(source->data, row));
}

static void
on_setup(GtkListItemFactory *factory, GtkListItem *item, TuttiTableView *self)
{
    guint column = column_of(factory);
    GtkWidget *cell = gtk_inscription_new(NULL);

    gtk_inscription_set_text_overflow(GTK_INSCRIPTION(cell),
                                      GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
    if (g_array_index(self->source->headings, TuttiHeading, column).numeric) {
        gtk_inscription_set_xalign(GTK_INSCRIPTION(cell), 1);
        gtk_widget_add_css_class(cell, "numeric");
    }
    g_object_set_data(G_OBJECT(item), COLUMN_KEY, GUINT_TO_POINTER(column));
    gtk_list_item_set_child(item, cell);
}

static void
on_bind(GtkListItemFactory *factory, GtkListItem *item, TuttiTableView *self)
{
    g_hash_table_add(self->bound_cells, item);
    fill_cell(self, item);
}

static void
on_unbind(GtkListItemFactory *factory, GtkListItem *item, TuttiTableView *self)
{
    g_hash_table_remove(self->bound_cells, item);
}

void
tutti_table_view_refresh_cells(TuttiTableView *self)
{
    GHashTableIter iter;
    gpointer item;

    g_hash_table_iter_init(&iter, self->bound_cells);
    while (g_hash_table_iter_next(&iter, &item, NULL))
        fill_cell(self, item);
}

int
tutti_table_view_column_at(TuttiTableView *self, double x, double y)
{
    GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    GHashTableIter iter;
    gpointer item;

    g_hash_table_iter_init(&iter, self->bound_cells);
    while (g_hash_table_iter_next(&iter, &item, NULL))
        if (picked == gtk_list_item_get_child(item) ||
            picked == gtk_widget_get_parent(gtk_list_item_get_child(item)))
            return (int)column_of(item);
    return -1;
}

static int
text_width(PangoLayout *layout, const char *text)
{
    int width;

    pango_layout_set_text(layout, text, -1);
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width;
}

/* The theme sets headings in small bold type. */
static int
heading_width(TuttiTableView *self, const char *title)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), NULL);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();

    pango_attr_list_insert(attributes, pango_attr_scale_new(PANGO_SCALE_SMALL));
    pango_attr_list_insert(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_layout_set_attributes(layout, attributes);
    return text_width(layout, title) + SORT_ARROW_WIDTH;
}

/* From a sample of rows, since a width that followed the rows on screen would jump. */
static int
column_width(TuttiTableView *self, guint column, const char *title)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), NULL);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    gsize n_rows = self->source->n_rows;
    gsize n_measured = MIN(n_rows, MEASURED_ROWS);

    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
    if (self->source->cells->is_strong != NULL)
        pango_attr_list_insert(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_layout_set_attributes(layout, attributes);

    int width = heading_width(self, title);

    for (gsize i = 0; i < n_measured; i++) {
        g_autoptr(GString) text =
            cell_text(self->source, (i + 1) * n_rows / n_measured - 1, column);

        width = MAX(width, text_width(layout, text->str) * 11 / 10);
    }
    return MIN(width, MAX_TEXT_WIDTH) + CELL_PADDING;
}

/* GTK offers no access to the chosen sort column. It shows itself by being asked to compare. */
static int
reveal_sort_column(gconstpointer a, gconstpointer b, gpointer factory)
{
    ((TuttiTableView *)a)->query.sort_column = (int)column_of(factory);
    return GTK_ORDERING_SMALLER;
}

/* GTK offers no access to the heading's widget either, so it is found in the tree. */
static void
dress_last_heading(TuttiTableView *self, const TuttiHeading *heading)
{
    GtkWidget *header = gtk_widget_get_first_child(GTK_WIDGET(self->columns));
    GtkWidget *button = gtk_widget_get_last_child(header);
    GtkWidget *box = gtk_widget_get_first_child(button);
    GtkWidget *label = gtk_widget_get_first_child(box);

    gtk_widget_set_tooltip_text(button, heading->help != NULL ? heading->help : heading->title);
    if (GTK_IS_LABEL(label))
        gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
    if (heading->numeric) {
        gtk_widget_set_halign(box, GTK_ALIGN_END);
        gtk_box_reorder_child_after(GTK_BOX(box), label, gtk_widget_get_last_child(box));
    }
}

void
tutti_table_view_show_sort_arrow(TuttiTableView *self)
{
    /* A column of another page, like none, lies outside the list. */
    g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(
        gtk_column_view_get_columns(self->columns), self->query.sort_column - self->first_column);

    self->arrowing = TRUE;
    gtk_column_view_sort_by_column(self->columns, NULL, GTK_SORT_ASCENDING);
    if (column != NULL)
        gtk_column_view_sort_by_column(self->columns, column,
                                       self->query.descending ? GTK_SORT_DESCENDING
                                                              : GTK_SORT_ASCENDING);
    self->arrowing = FALSE;
}

static void
add_column(TuttiTableView *self, guint index)
{
    const TuttiHeading *heading = &g_array_index(self->source->headings, TuttiHeading, index);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    g_object_set_data(G_OBJECT(factory), COLUMN_KEY, GUINT_TO_POINTER(index));
    g_signal_connect(factory, "setup", G_CALLBACK(on_setup), self);
    g_signal_connect(factory, "bind", G_CALLBACK(on_bind), self);
    g_signal_connect(factory, "unbind", G_CALLBACK(on_unbind), self);

    g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new(heading->title, factory);

    gtk_column_view_column_set_fixed_width(column, column_width(self, index, heading->title));
    gtk_column_view_column_set_expand(column, TRUE);
    gtk_column_view_column_set_resizable(column, TRUE);
    if (self->source->cells->number != NULL) {
        g_autoptr(GtkCustomSorter) sorter =
            gtk_custom_sorter_new(reveal_sort_column, factory, NULL);

        gtk_column_view_column_set_sorter(column, GTK_SORTER(sorter));
        tutti_menu_append(self->sort_menu, heading->title, "table.sort",
                          g_variant_new_uint32(index));
    }
    gtk_column_view_append_column(self->columns, column);
    dress_last_heading(self, heading);
    if ((int)index == self->query.sort_column)
        tutti_table_view_show_sort_arrow(self);
}

static guint
n_columns_on_page(TuttiTableView *self)
{
    return MIN(self->source->headings->len - self->first_column, TUTTI_COLUMNS_PER_PAGE);
}

/* A column costs hundreds of widgets, so they are added a few in each frame. */
static gboolean
build_some_columns(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    TuttiTableView *self = TUTTI_TABLE_VIEW(widget);
    gint64 deadline = g_get_monotonic_time() + BUILD_MICROSECONDS;

    /* A table's first frame has its whole panel to lay out as well. */
    if (gtk_widget_get_mapped(widget) && gtk_widget_get_width(widget) == 0)
        return G_SOURCE_CONTINUE;
    while (self->source != NULL && self->n_built < n_columns_on_page(self)) {
        if (g_get_monotonic_time() > deadline)
            return G_SOURCE_CONTINUE;
        add_column(self, self->first_column + self->n_built++);
    }
    self->builder_id = 0;
    return G_SOURCE_REMOVE;
}

static void
update_pager(TuttiTableView *self)
{
    guint n_columns = self->source->headings->len;
    guint end = self->first_column + n_columns_on_page(self);
    g_autofree char *text = g_strdup_printf(
        _("Columns %1$s–%2$s of %3$s"), tutti_format_count(self->first_column + 1).text,
        tutti_format_count(end).text, tutti_format_count(n_columns).text);

    gtk_label_set_text(self->page_label, text);
    gtk_widget_set_visible(self->pager, n_columns > TUTTI_COLUMNS_PER_PAGE);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "table.previous-page", self->first_column > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "table.next-page", end < n_columns);
}

void
tutti_table_view_show_page(TuttiTableView *self, guint first_column)
{
    GListModel *columns = gtk_column_view_get_columns(self->columns);

    self->arrowing = TRUE;
    gtk_column_view_sort_by_column(self->columns, NULL, GTK_SORT_ASCENDING);
    self->arrowing = FALSE;
    while (self->n_built > 0) {
        g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, --self->n_built);

        gtk_column_view_remove_column(self->columns, column);
    }
    g_menu_remove_all(self->sort_menu);
    self->first_column = first_column;
    gtk_widget_set_visible(self->pager, FALSE);
    if (self->source == NULL)
        return;

    update_pager(self);
    if (build_some_columns(GTK_WIDGET(self), NULL, NULL) && self->builder_id == 0)
        self->builder_id =
            gtk_widget_add_tick_callback(GTK_WIDGET(self), build_some_columns, NULL, NULL);
}
