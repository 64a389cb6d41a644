/* The ways in that replace the open analysis: files, projects and examples. */
#include "app/core/preferences.h"
#include "app/widgets/clipboard.h"
#include "app/widgets/feedback.h"
#include "app/widgets/file-dialog.h"
#include "app/window/window-private.h"
#include "engine/analysis/edits.h"
#include "engine/analysis/examples.h"
#include "engine/analysis/placement.h"
#include "engine/base/error.h"
#include "engine/project/project.h"

#include <glib/gi18n-lib.h>

static TuttiIncoming *
incoming_new(void)
{
    TuttiIncoming *self = g_new0(TuttiIncoming, 1);

    self->view = TUTTI_VIEW_INIT;
    return self;
}

void
tutti_incoming_free(gpointer incoming)
{
    g_autofree TuttiIncoming *self = incoming;

    g_clear_pointer(&self->settings, tutti_settings_free);
    g_clear_pointer(&self->project, tutti_analysis_unref);
    g_strfreev(self->paths);
}

static void
show_incoming(TuttiWindow *self)
{
    TuttiIncoming *incoming = g_steal_pointer(&self->incoming);

    if (incoming == NULL)
        return;
    if (incoming->project != NULL)
        tutti_session_adopt(self->session, g_steal_pointer(&incoming->project), &incoming->view,
                            incoming->paths[0], incoming->stamp);
    else
        tutti_session_replace(self->session, g_steal_pointer(&incoming->settings), &incoming->view);
    if (incoming->paths != NULL)
        tutti_recent_add((const char *const *)incoming->paths);
    tutti_incoming_free(incoming);
}

/* The question about unsaved work comes last, when there is something to put in its place. */
static void
offer(TuttiWindow *self, TuttiIncoming *incoming)
{
    tutti_free_later(self->incoming, tutti_incoming_free);
    self->incoming = incoming;
    tutti_window_guard_unsaved(self, show_incoming);
}

static void
on_document_read(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    if (result != NULL)
        offer(owner, result);
    else
        tutti_show_error(owner, _("Could Not Open the Project"), error);
}

static gpointer
read_project(gpointer path, const TuttiRun *run, GError **error)
{
    TuttiIncoming *incoming = incoming_new();

    incoming->paths = g_strdupv((char *[]){path, NULL});
    incoming->stamp = tutti_project_read_stamp(path);
    incoming->project = tutti_project_open(path, &incoming->view, run, error);
    if (incoming->project == NULL)
        g_clear_pointer(&incoming, tutti_incoming_free);
    return incoming;
}

static gpointer
read_example(gpointer id, const TuttiRun *run, GError **error)
{
    const TuttiExample *example = tutti_example_find(id, error);
    TuttiSettings *settings = example != NULL ? tutti_example_load(example, run, error) : NULL;

    if (settings == NULL)
        return NULL;

    TuttiIncoming *incoming = incoming_new();

    incoming->settings = settings;
    incoming->view.panel = g_intern_string(example->panel);
    return incoming;
}

static const TuttiJobKind reading_project = {read_project, on_document_read, g_free,
                                             tutti_incoming_free};
static const TuttiJobKind reading_example = {read_example, on_document_read, g_free,
                                             tutti_incoming_free};

static void
stop_opening(TuttiWindow *self)
{
    tutti_loader_cancel(self->loader);
    tutti_activity_stop(self->activity, &reading_project);
    tutti_activity_stop(self->activity, &reading_example);
}

/* A model file is of no use by itself, so it joins what is open. */
static void
on_tables_read(GtkWindow *window, const GPtrArray *tables, const TuttiSettings *sorted)
{
    const GPtrArray *models = sorted->model_files;
    g_autoptr(GError) error = NULL;
    TuttiIncoming *incoming;

    if (tables->len == 0 && tutti_session_get_analysis(TUTTI_WINDOW(window)->session) != NULL) {
        tutti_window_add_outputs(window, tables, sorted);
        return;
    }
    if (tables->len == 0 && !tutti_settings_check_model_files(sorted, &error)) {
        tutti_show_error(GTK_WIDGET(window), _("Could Not Open the Files"), error);
        return;
    }
    incoming = incoming_new();
    incoming->settings = tutti_settings_copy(sorted);
    /* A pasted table cannot be opened again. */
    if (g_path_is_absolute(((TuttiTable *)tables->pdata[0])->path))
        incoming->paths = g_new0(char *, tables->len + models->len + 1);
    for (guint i = 0; incoming->paths != NULL && i < tables->len; i++)
        incoming->paths[i] = g_strdup(((TuttiTable *)tables->pdata[i])->path);
    for (guint i = 0; incoming->paths != NULL && i < models->len; i++)
        incoming->paths[tables->len + i] = g_strdup(((TuttiModelFile *)models->pdata[i])->path);
    offer(TUTTI_WINDOW(window), incoming);
}

static gboolean
has_project(const char *const *paths)
{
    while (*paths != NULL && !tutti_path_is_project(*paths))
        paths++;
    return *paths != NULL;
}

static void
open_paths(GtkWidget *widget, const char *const *paths)
{
    TuttiWindow *self = TUTTI_WINDOW(widget);
    g_autoptr(GError) error = NULL;

    if (paths[0] == NULL)
        tutti_fail(&error, TUTTI_ERROR_USAGE, _("Copy the file to this computer, then open it."));
    else if (paths[1] != NULL && has_project(paths))
        tutti_fail(&error, TUTTI_ERROR_USAGE,
                   _("A project holds a whole analysis. Open it by itself, then add model outputs "
                     "to it."));
    if (error != NULL) {
        tutti_show_error(widget, _("Could Not Open the Files"), error);
        return;
    }

    stop_opening(self);
    if (has_project(paths))
        tutti_activity_start(self->activity, self, _("Opening the project"), &reading_project,
                             g_strdup(paths[0]));
    else
        tutti_loader_read_any(self->loader, paths, on_tables_read);
}

void
tutti_window_open_files(TuttiWindow *self, GListModel *files)
{
    g_auto(GStrv) paths = tutti_paths_of_files(files);

    self->has_files = TRUE;
    open_paths(GTK_WIDGET(self), (const char *const *)paths);
}

/* Dropped predictions join what is open; a dropped dataset starts afresh. */
static void
on_dropped_tables_read(GtkWindow *window, const GPtrArray *tables, const TuttiSettings *sorted)
{
    if (sorted->data == NULL && tutti_session_get_analysis(TUTTI_WINDOW(window)->session) != NULL)
        tutti_window_add_outputs(window, tables, sorted);
    else
        on_tables_read(window, tables, sorted);
}

static gboolean
on_drop(TuttiWindow *self, const GValue *value)
{
    g_autoptr(GListStore) files = g_list_store_new(G_TYPE_FILE);

    for (const GSList *link = g_value_get_boxed(value); link != NULL; link = link->next)
        g_list_store_append(files, link->data);

    g_auto(GStrv) list = tutti_paths_of_files(G_LIST_MODEL(files));
    const char *const *paths = (const char *const *)list;

    if (paths[0] == NULL || has_project(paths))
        open_paths(GTK_WIDGET(self), paths);
    else
        tutti_loader_read_any(self->loader, paths, on_dropped_tables_read);
    return TRUE;
}

static void
on_pasted(GtkWidget *self, TuttiTable *table)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_autoptr(GPtrArray) files = NULL;
    g_autoptr(TuttiSettings) sorted = tutti_settings_new();

    g_ptr_array_add(tables, table);
    files = tutti_outputs_list_new(tables);
    tutti_edit_place_files(sorted, files, NULL);
    on_dropped_tables_read(GTK_WINDOW(self), tables, sorted);
}

static void
on_files_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkWidget) self = data;
    const GValue *files = gdk_clipboard_read_value_finish(GDK_CLIPBOARD(clipboard), result, NULL);

    if (files != NULL && gtk_widget_get_realized(self))
        on_drop(TUTTI_WINDOW(self), files);
}

/* What is pasted counts as dropped, unless the page on screen has a use of its own for it. */
static void
paste(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    TuttiWindow *self = data;
    GdkClipboard *clipboard = gtk_widget_get_clipboard(data);

    if (self->workspace != NULL &&
        gtk_widget_activate_action(GTK_WIDGET(tutti_workspace_get_panel(self->workspace)),
                                   "panel.paste", NULL))
        return;
    if (gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(clipboard), GDK_TYPE_FILE_LIST))
        gdk_clipboard_read_value_async(clipboard, GDK_TYPE_FILE_LIST, G_PRIORITY_DEFAULT, NULL,
                                       on_files_pasted, g_object_ref(self));
    else
        tutti_paste_table(data, FALSE, on_pasted);
}

static void
choose_files(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    tutti_choose_to_open(self, _("Open Files"), TUTTI_CHOOSE_TABLES_OR_PROJECT, open_paths);
}

static void
choose_folder(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    tutti_choose_to_open(self, _("Open a Folder"), TUTTI_CHOOSE_FOLDER, open_paths);
}

static void
open_recent(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_auto(GStrv) paths = g_variant_dup_bytestring_array(parameter, NULL);

    open_paths(self, (const char *const *)paths);
}

static void
clear_recent(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    tutti_recent_clear();
}

static void
open_example(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    TuttiWindow *self = data;

    stop_opening(self);
    tutti_activity_start(self->activity, self, _("Opening the example"), &reading_example,
                         g_variant_dup_string(parameter, NULL));
}

void
tutti_window_init_opening(TuttiWindow *self)
{
    static const GActionEntry actions[] = {
        {"open", choose_files},
        {"open-folder", choose_folder},
        {"paste", paste},
        {"open-recent", open_recent, "aay"},
        {"clear-recent", clear_recent},
        {"open-example", open_example, "s"},
    };
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self->pages), GTK_EVENT_CONTROLLER(target));
}
