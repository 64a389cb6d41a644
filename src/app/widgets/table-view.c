#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "app/widgets/table-view-private.h"
#include "app/widgets/wheel.h"

#define MAX_ROWS_SORTED_AT_ONCE 2000

G_DEFINE_FINAL_TYPE(TuttiTableView, tutti_table_view, GTK_TYPE_BOX)

enum {
    PROP_MAX_HEIGHT = 1,
    PROP_LABEL,
};

static guint row_chosen_signal;

typedef struct {
    TuttiTableSource *source;
    guint column;
    gboolean descending;
} Order;

static void
order_free(gpointer data)
{
    g_autofree Order *order = data;

    tutti_table_source_unref(order->source);
}

static guint
position_of(TuttiTableView *self, gssize row)
{
    if (self->source == NULL || row < 0 || (gsize)row >= self->source->n_rows)
        return GTK_INVALID_LIST_POSITION;
    for (guint position = 0; self->order != NULL; position++)
        if (self->order[position] == row)
            return position;
    return row;
}

static void
show_selection(TuttiTableView *self)
{
    self->selecting = TRUE;
    tutti_row_model_select(self->rows, position_of(self, self->selected));
    self->selecting = FALSE;
}

/* Takes `rows`. */
static void
set_order(TuttiTableView *self, guint32 *rows)
{
    g_free(self->order);
    self->order = rows;
    tutti_table_view_refresh_cells(self);
    show_selection(self);
}

static gpointer
sort_rows(gpointer input, const TuttiRun *run, GError **error)
{
    Order *order = input;

    return tutti_table_source_sort(order->source, order->column, order->descending, run);
}

static void
on_sorted(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    set_order(owner, result);
}

static void
sort(TuttiTableView *self)
{
    static const TuttiJobKind sorting = {sort_rows, on_sorted, order_free, g_free};
    Order order = {self->source, self->sort_column, self->descending};

    tutti_job_cancel(self->sort_job);
    if (self->sort_column < 0 || self->source == NULL) {
        set_order(self, NULL);
    } else if (self->source->n_rows <= MAX_ROWS_SORTED_AT_ONCE) {
        set_order(self, sort_rows(&order, NULL, NULL));
    } else {
        tutti_table_source_ref(self->source);
        tutti_job_start(self->sort_job, &sorting, g_memdup2(&order, sizeof order));
    }
}

static void
on_sorter_changed(GtkSorter *sorter, GtkSorterChange change, TuttiTableView *self)
{
    self->sort_column = -1;
    self->descending = gtk_sorter_compare(sorter, self, sorter) == GTK_ORDERING_LARGER;
    if (self->sort_column >= 0)
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    sort(self);
}

static gboolean
same_headings(const TuttiTableSource *a, const TuttiTableSource *b)
{
    if (a == NULL || b == NULL || a->cells != b->cells || a->headings->len != b->headings->len)
        return FALSE;
    for (guint i = 0; i < a->headings->len; i++) {
        const TuttiHeading *x = &g_array_index(a->headings, TuttiHeading, i);
        const TuttiHeading *y = &g_array_index(b->headings, TuttiHeading, i);

        if (!g_str_equal(x->title, y->title) || x->numeric != y->numeric)
            return FALSE;
    }
    return TRUE;
}

void
tutti_table_view_set_source(TuttiTableView *self, TuttiTableSource *source)
{
    TuttiTableSource *earlier = g_steal_pointer(&self->source);
    gboolean same = same_headings(earlier, source);

    g_clear_pointer(&self->order, g_free);
    if (!same)
        tutti_table_view_show_page(self, 0);
    self->source = source;
    tutti_row_model_resize(self->rows, source != NULL ? source->n_rows : 0);
    if (!same)
        tutti_table_view_show_page(self, 0);
    set_order(self, NULL);
    if (self->sort_column >= 0)
        sort(self);
    tutti_free_later(earlier, (GDestroyNotify)tutti_table_source_unref);
}

gssize
tutti_table_view_get_selected(TuttiTableView *self)
{
    return self->selected;
}

void
tutti_table_view_select(TuttiTableView *self, gssize row)
{
    if (row == self->selected)
        return;
    self->selected = row;
    show_selection(self);

    GtkWidget *header = gtk_widget_get_first_child(GTK_WIDGET(self->columns));

    tutti_row_model_reveal(self->rows, GTK_LIST_VIEW(gtk_widget_get_next_sibling(header)));
}

static void
on_selection_changed(TuttiTableView *self)
{
    guint position = tutti_row_model_get_selected(self->rows);
    gssize row = position == GTK_INVALID_LIST_POSITION
                     ? -1
                     : (gssize)tutti_table_view_row_at(self, position);

    if (self->selecting || row == self->selected)
        return;
    self->selected = row;
    g_signal_emit(self, row_chosen_signal, 0);
}

/* It keeps its room, because this runs while the table is being laid out. */
static void
show_scrollbar(GtkAdjustment *across, GtkWidget *scrollbar)
{
    gtk_widget_set_opacity(scrollbar,
                           gtk_adjustment_get_upper(across) > gtk_adjustment_get_page_size(across));
}

static void
tutti_table_view_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    TuttiTableView *self = TUTTI_TABLE_VIEW(object);

    if (id == PROP_MAX_HEIGHT)
        gtk_scrolled_window_set_max_content_height(self->scroller, g_value_get_int(value));
    else
        tutti_widget_set_spoken_name(self->columns, "%s", g_value_get_string(value));
}

static void
tutti_table_view_dispose(GObject *object)
{
    TuttiTableView *self = TUTTI_TABLE_VIEW(object);

    if (self->sort_job != NULL)
        g_signal_handlers_disconnect_by_data(gtk_column_view_get_sorter(self->columns), self);

    g_clear_pointer(&self->sort_job, tutti_job_free);
    g_clear_pointer(&self->copy_job, tutti_job_free);
    G_OBJECT_CLASS(tutti_table_view_parent_class)->dispose(object);
}

static void
tutti_table_view_finalize(GObject *object)
{
    TuttiTableView *self = TUTTI_TABLE_VIEW(object);

    tutti_free_later(self->source, (GDestroyNotify)tutti_table_source_unref);
    g_hash_table_unref(self->bound_cells);
    g_free(self->order);
    G_OBJECT_CLASS(tutti_table_view_parent_class)->finalize(object);
}

/* The arrow keys go through the rows. Tab leaves them, however many there are. */
static gboolean
tutti_table_view_focus(GtkWidget *widget, GtkDirectionType direction)
{
    TuttiTableView *self = TUTTI_TABLE_VIEW(widget);
    gboolean in_rows = gtk_widget_get_focus_child(widget) == GTK_WIDGET(self->scroller);

    if (in_rows && direction == GTK_DIR_TAB_FORWARD)
        return gtk_widget_child_focus(self->pager, direction);
    if (in_rows && direction == GTK_DIR_TAB_BACKWARD)
        return FALSE;
    return GTK_WIDGET_CLASS(tutti_table_view_parent_class)->focus(widget, direction);
}

static void
tutti_table_view_class_init(TuttiTableViewClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

    object_class->set_property = tutti_table_view_set_property;
    object_class->dispose = tutti_table_view_dispose;
    widget_class->focus = tutti_table_view_focus;
    object_class->finalize = tutti_table_view_finalize;
    g_object_class_install_property(
        object_class, PROP_MAX_HEIGHT,
        g_param_spec_int("max-height", NULL, NULL, 0, G_MAXINT, 0, flags));
    g_object_class_install_property(object_class, PROP_LABEL,
                                    g_param_spec_string("label", NULL, NULL, NULL, flags));
    row_chosen_signal = g_signal_new("row-chosen", TUTTI_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0,
                                     NULL, NULL, NULL, G_TYPE_NONE, 0);

    g_type_ensure(TUTTI_TYPE_ROW_MODEL);
    gtk_widget_class_set_css_name(widget_class, "tableview");
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("table-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, scroller);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, columns);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, rows);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, pager);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, scrollbar);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, page_label);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, sort_menu);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, context_menu);
    gtk_widget_class_bind_template_callback(widget_class, on_selection_changed);
    tutti_table_view_install_actions(widget_class);
}

static void
tutti_table_view_init(TuttiTableView *self)
{
    self->selected = -1;
    self->sort_column = -1;
    self->bound_cells = g_hash_table_new(NULL, NULL);
    self->sort_job = tutti_job_new(self);
    self->copy_job = tutti_job_new(self);
    tutti_widget_init_template(self);
    g_signal_connect_object(gtk_scrolled_window_get_hadjustment(self->scroller), "changed",
                            G_CALLBACK(show_scrollbar), self->scrollbar, 0);
    tutti_pass_wheel_on(GTK_WIDGET(self->columns));
    g_signal_connect(gtk_column_view_get_sorter(self->columns), "changed",
                     G_CALLBACK(on_sorter_changed), self);
}
