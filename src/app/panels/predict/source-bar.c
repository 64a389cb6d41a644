#include "app/panels/predict/source-bar.h"

#include "app/dialogs/row-dialog.h"
#include "app/panels/panel.h"
#include "app/widgets/amend.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/stock.h"
#include "app/window/loader.h"
#include "engine/analysis/edits-new-rows.h"
#include "engine/analysis/edits.h"
#include "engine/project/project.h"

#include <glib/gi18n-lib.h>

struct _TuttiSourceBar {
    GtkBox parent_instance;

    GtkWidget *row_buttons, *outputs_button;

    TuttiLoader *loader;
};

G_DEFINE_FINAL_TYPE(TuttiSourceBar, tutti_source_bar, GTK_TYPE_BOX)

/* `widget` is the bar, or its window. */
static TuttiSession *
find_session(gpointer widget)
{
    return tutti_panel_get_session(TUTTI_PANEL(gtk_widget_get_ancestor(
        tutti_widget_find(widget, TUTTI_TYPE_SOURCE_BAR), TUTTI_TYPE_PANEL)));
}

/* Either of the files may be NULL. `row` is the one to choose, from 1. */
static void
submit(gpointer widget, TuttiTable *rows, const GPtrArray *outputs, guint row)
{
    TuttiSession *session = find_session(widget);
    TuttiSettings *settings = tutti_session_edit(session);
    TuttiView view = *tutti_session_get_view(session);

    if (rows != NULL)
        tutti_edit_new_rows(settings, rows);
    if (outputs != NULL && outputs->len > 0)
        tutti_edit_new_outputs(settings, outputs);
    view.new_row = row;
    tutti_session_set_view(session, &view);
    tutti_session_submit(session, settings);
}

static void
on_typed(GtkWidget *window, TuttiTable *table)
{
    submit(window, table, NULL, table->n_rows);
}

static void
on_pasted(GtkWidget *widget, TuttiTable *table)
{
    g_autoptr(GPtrArray) outputs =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);
    gboolean is_rows = gtk_widget_get_visible(TUTTI_SOURCE_BAR(widget)->row_buttons);

    if (!is_rows)
        tutti_outputs_list_add(outputs, table, NULL);
    submit(widget, is_rows ? table : NULL, outputs, 0);
}

static void
on_rows_read(GtkWindow *window, const GPtrArray *tables, const TuttiSettings *sorted)
{
    submit(window, tables->pdata[0], NULL, 0);
}

static void
on_outputs_read(GtkWindow *window, const GPtrArray *tables, const TuttiSettings *sorted)
{
    g_autoptr(GPtrArray) outputs = tutti_outputs_list_new(tables);

    submit(window, NULL, outputs, 0);
}

static void
on_both_read(GtkWindow *window, const GPtrArray *tables, const TuttiSettings *sorted)
{
    submit(window, sorted->data, sorted->outputs, 0);
}

static void
read_rows(GtkWidget *self, const char *const *paths)
{
    tutti_loader_read_second(TUTTI_SOURCE_BAR(self)->loader, paths, on_rows_read);
}

static void
read_outputs(GtkWidget *self, const char *const *paths)
{
    tutti_loader_read(TUTTI_SOURCE_BAR(self)->loader, paths, on_outputs_read);
}

gboolean
tutti_source_bar_take_drop(TuttiSourceBar *self, const GValue *value)
{
    g_autoptr(GListStore) files = g_list_store_new(G_TYPE_FILE);
    g_auto(GStrv) list = NULL;
    const char *const *paths;

    for (const GSList *link = g_value_get_boxed(value); link != NULL; link = link->next)
        g_list_store_append(files, link->data);
    list = tutti_paths_of_files(G_LIST_MODEL(files));
    paths = (const char *const *)list;
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || paths[0] == NULL ||
        tutti_path_is_project(paths[0]))
        return FALSE;
    if (!gtk_widget_get_visible(self->outputs_button))
        read_rows(GTK_WIDGET(self), paths);
    else if (!gtk_widget_get_visible(self->row_buttons))
        read_outputs(GTK_WIDGET(self), paths);
    else
        tutti_loader_read(self->loader, paths, on_both_read);
    return TRUE;
}

void
tutti_source_bar_paste(TuttiSourceBar *self)
{
    tutti_paste_table(GTK_WIDGET(self), TRUE, on_pasted);
}

static void
open_rows(GtkWidget *self)
{
    tutti_choose_to_open(self, _("Choose the New Data"), TUTTI_CHOOSE_TABLE, read_rows);
}

static void
open_outputs(GtkWidget *self)
{
    tutti_choose_to_open(self, _("Choose the New Predictions"), TUTTI_CHOOSE_TABLES, read_outputs);
}

static void
type_row(GtkWidget *self)
{
    const TuttiAnalysis *analysis = tutti_session_get_analysis(find_session(self));

    if (analysis->plan != NULL)
        tutti_row_dialog_present(GTK_WINDOW(gtk_widget_get_root(self)), analysis, on_typed);
}

void
tutti_source_bar_offer(TuttiSourceBar *self, gboolean rows, gboolean outputs,
                       TuttiActivity *activity)
{
    if (self->loader == NULL)
        self->loader =
            tutti_loader_new(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), activity);
    gtk_widget_set_visible(self->row_buttons, rows);
    gtk_widget_set_visible(self->outputs_button, outputs);
}

static void
tutti_source_bar_finalize(GObject *object)
{
    g_clear_pointer(&TUTTI_SOURCE_BAR(object)->loader, tutti_loader_free);
    G_OBJECT_CLASS(tutti_source_bar_parent_class)->finalize(object);
}

static void
tutti_source_bar_class_init(TuttiSourceBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_source_bar_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("source-bar.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiSourceBar, row_buttons);
    gtk_widget_class_bind_template_child(widget_class, TuttiSourceBar, outputs_button);
    gtk_widget_class_bind_template_callback(widget_class, open_rows);
    gtk_widget_class_bind_template_callback(widget_class, open_outputs);
    gtk_widget_class_bind_template_callback(widget_class, type_row);
    gtk_widget_class_bind_template_callback(widget_class, tutti_source_bar_paste);
}

static void
tutti_source_bar_init(TuttiSourceBar *self)
{
    tutti_widget_init_template(self);
}
