/* What a table view's context menu, pager and shortcuts do. */
#include "app/widgets/amend.h"
#include "app/widgets/feedback.h"
#include "app/widgets/table-view-private.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>

/* More than this is a file's job, not the clipboard's. */
#define MAX_COPIED_CELLS 2000000

typedef struct {
    TuttiTableSource *source;
    guint32 *rows; /* NULL for the first ones. */
    gsize n_rows;
} Copy;

static void
copy_free(gpointer data)
{
    g_autofree Copy *copy = data;

    tutti_table_source_unref(copy->source);
    g_free(copy->rows);
}

static gpointer
tabulate(gpointer input, const TuttiRun *run, GError **error)
{
    Copy *copy = input;

    return tutti_table_source_tabulate(copy->source, copy->rows, copy->n_rows);
}

static void
on_tabulated(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    g_autofree char *text = result;
    gsize n_rows = ((Copy *)input)->n_rows;

    gdk_clipboard_set_text(gtk_widget_get_clipboard(owner), text);
    tutti_toast(owner, g_dngettext(GETTEXT_PACKAGE, "Copied %s row", "Copied %s rows", n_rows),
                tutti_format_count(n_rows).text);
}

static void
start_copying(GtkWidget *widget, const char *action, GVariant *parameter)
{
    static const TuttiJobKind copying = {tabulate, on_tabulated, copy_free, g_free};
    TuttiTableView *self = TUTTI_TABLE_VIEW(widget);

    if (self->source == NULL)
        return;

    gboolean one_row = g_str_equal(action, "table.copy-row") &&
                       tutti_row_model_get_selected(self->rows) != GTK_INVALID_LIST_POSITION;
    gsize most_rows = MAX_COPIED_CELLS / MAX(self->source->headings->len, 1);
    Copy copy = {.source = tutti_table_source_ref(self->source),
                 .n_rows = one_row ? 1 : MIN(tutti_table_view_n_listed(self), most_rows)};

    if (one_row)
        copy.rows = g_memdup2(&(guint32){self->selected}, sizeof(guint32));
    else if (self->order != NULL)
        copy.rows = g_memdup2(self->order->data, copy.n_rows * sizeof(guint32));
    tutti_job_start(self->copy_job, &copying, g_memdup2(&copy, sizeof copy));
}

static void
turn_page(GtkWidget *widget, const char *action, GVariant *parameter)
{
    TuttiTableView *self = TUTTI_TABLE_VIEW(widget);
    int step = g_str_equal(action, "table.next-page") ? 1 : -1;

    tutti_table_view_show_page(self, self->first_column + step * TUTTI_COLUMNS_PER_PAGE);
}

static void
sort_by(GtkWidget *widget, const char *action, GVariant *parameter)
{
    TuttiTableView *self = TUTTI_TABLE_VIEW(widget);
    int column = (int)g_variant_get_uint32(parameter);

    tutti_table_view_sort(self, column,
                          self->query.sort_column == column && !self->query.descending);
}

static void
on_menu_pressed(TuttiTableView *self, int n_presses, double x, double y)
{
    if (self->popover == NULL) {
        self->popover = tutti_amend(gtk_popover_menu_new_from_model(self->context_menu));
        gtk_popover_set_has_arrow(GTK_POPOVER(self->popover), FALSE);
        gtk_box_append(GTK_BOX(self), self->popover);
    }
    gtk_popover_set_pointing_to(GTK_POPOVER(self->popover), &(GdkRectangle){x, y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(self->popover));
}

static void
open_menu(GtkWidget *widget, const char *action, GVariant *parameter)
{
    on_menu_pressed(TUTTI_TABLE_VIEW(widget), 1, gtk_widget_get_width(widget) / 2.0, 30);
}

void
tutti_table_view_install_actions(GtkWidgetClass *klass)
{
    gtk_widget_class_bind_template_callback(klass, on_menu_pressed);
    gtk_widget_class_install_action(klass, "table.copy-row", NULL, start_copying);
    gtk_widget_class_install_action(klass, "table.copy-all", NULL, start_copying);
    gtk_widget_class_install_action(klass, "table.previous-page", NULL, turn_page);
    gtk_widget_class_install_action(klass, "table.next-page", NULL, turn_page);
    gtk_widget_class_install_action(klass, "table.sort", "u", sort_by);
    gtk_widget_class_install_action(klass, "table.menu", NULL, open_menu);
    gtk_widget_class_add_binding_action(klass, GDK_KEY_c, GDK_CONTROL_MASK, "table.copy-row", NULL);
    gtk_widget_class_add_binding_action(klass, GDK_KEY_c, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                        "table.copy-all", NULL);
    gtk_widget_class_add_binding_action(klass, GDK_KEY_F10, GDK_SHIFT_MASK, "table.menu", NULL);
    gtk_widget_class_add_binding_action(klass, GDK_KEY_Menu, 0, "table.menu", NULL);
}
