#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "app/widgets/table-view-private.h"
#include "app/widgets/wheel.h"

G_DEFINE_FINAL_TYPE(TuttiTableView, tutti_table_view, GTK_TYPE_BOX)

enum {
    PROP_MAX_HEIGHT = 1,
    PROP_LABEL,
    PROP_SEARCHABLE,
};

static guint row_chosen_signal;

static void
on_sorter_changed(GtkSorter *sorter, GtkSorterChange change, TuttiTableView *self)
{
    if (self->arrowing)
        return;
    self->query.sort_column = -1;

    gboolean descending = gtk_sorter_compare(sorter, self, sorter) == GTK_ORDERING_LARGER;

    tutti_table_view_sort(self, self->query.sort_column, descending);
}

static void
on_search_changed(TuttiTableView *self)
{
    tutti_table_view_search(self, gtk_editable_get_text(self->search));
}

static void
on_search_stopped(TuttiTableView *self)
{
    gtk_editable_set_text(self->search, "");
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

    if (!same) {
        self->query.sort_column = -1;
        tutti_table_view_show_page(self, 0);
    }
    self->source = source;
    /* The same rows stay where they are until they have been sorted again. */
    tutti_table_view_set_order(
        self, same && earlier->n_rows == source->n_rows ? g_steal_pointer(&self->order) : NULL);
    if (!same)
        tutti_table_view_show_page(self, 0);
    tutti_table_view_list_rows(self);
    tutti_free_later(earlier, (GDestroyNotify)tutti_table_source_unref);
}

gssize
tutti_table_view_get_selected(TuttiTableView *self)
{
    return self->selected;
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

static void
on_pressed(TuttiTableView *self, int n_presses, double x, double y)
{
    self->pressed_column = n_presses == 2 ? tutti_table_view_column_at(self, x, y) : -1;
}

static void
on_activated(TuttiTableView *self, guint position)
{
    int column = self->pressed_column;

    self->pressed_column = -1;
    tutti_row_model_select(self->rows, position);
    g_signal_emit_by_name(self, "cell-activated", column);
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
    else if (id == PROP_SEARCHABLE)
        gtk_widget_set_visible(self->search_bar, g_value_get_boolean(value));
    else
        tutti_widget_set_spoken_name(self->columns, "%s", g_value_get_string(value));
}

static void
tutti_table_view_dispose(GObject *object)
{
    TuttiTableView *self = TUTTI_TABLE_VIEW(object);

    if (self->list_job != NULL)
        g_signal_handlers_disconnect_by_data(gtk_column_view_get_sorter(self->columns), self);

    g_clear_pointer(&self->list_job, tutti_job_free);
    g_clear_pointer(&self->copy_job, tutti_job_free);
    G_OBJECT_CLASS(tutti_table_view_parent_class)->dispose(object);
}

static void
tutti_table_view_finalize(GObject *object)
{
    TuttiTableView *self = TUTTI_TABLE_VIEW(object);

    tutti_free_later(self->source, (GDestroyNotify)tutti_table_source_unref);
    g_hash_table_unref(self->bound_cells);
    g_clear_pointer(&self->order, g_array_unref);
    g_clear_pointer(&self->query.among, tutti_row_set_unref);
    g_free(self->query.search);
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
        return gtk_widget_child_focus(self->search_bar, direction);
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
    g_object_class_install_property(object_class, PROP_SEARCHABLE,
                                    g_param_spec_boolean("searchable", NULL, NULL, FALSE, flags));
    row_chosen_signal = g_signal_new("row-chosen", TUTTI_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0,
                                     NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("cell-activated", TUTTI_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_INT);
    g_signal_new("rows-listed", TUTTI_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);

    g_type_ensure(TUTTI_TYPE_ROW_MODEL);
    gtk_widget_class_set_css_name(widget_class, "tableview");
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("table-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, search_bar);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, search);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, count_label);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, scroller);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, columns);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, rows);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, pager);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, scrollbar);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, page_label);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, sort_menu);
    gtk_widget_class_bind_template_child(widget_class, TuttiTableView, context_menu);
    gtk_widget_class_bind_template_callback(widget_class, on_selection_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_search_stopped);
    gtk_widget_class_bind_template_callback(widget_class, on_pressed);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
    tutti_table_view_install_actions(widget_class);
}

static void
tutti_table_view_init(TuttiTableView *self)
{
    self->selected = self->pressed_column = -1;
    self->query.sort_column = -1;
    self->bound_cells = g_hash_table_new(NULL, NULL);
    self->list_job = tutti_job_new(self);
    self->copy_job = tutti_job_new(self);
    tutti_widget_init_template(self);
    g_signal_connect_object(gtk_scrolled_window_get_hadjustment(self->scroller), "changed",
                            G_CALLBACK(show_scrollbar), self->scrollbar, 0);
    tutti_pass_wheel_on(GTK_WIDGET(self->columns));
    g_signal_connect(gtk_column_view_get_sorter(self->columns), "changed",
                     G_CALLBACK(on_sorter_changed), self);
}
