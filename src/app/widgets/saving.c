#include "app/widgets/saving.h"

#include "app/widgets/feedback.h"
#include "engine/base/error.h"
#include "present/export/paths.h"

#include <glib/gi18n-lib.h>

#define DATA_KEY "tutti-saving"

typedef struct {
    TuttiActivity *activity;
    TuttiSession *session;
    gboolean close_afterwards;
} Saving;

typedef struct {
    const TuttiSaver *saver;
    gpointer input;
    char *path;
} File;

static Saving *
saving_of(gpointer window)
{
    return g_object_get_data(window, DATA_KEY);
}

static void
file_free(gpointer data)
{
    g_autofree File *file = data;

    file->saver->free_input(file->input);
    g_free(file->path);
}

static gpointer
write_file(gpointer input, const TuttiRun *run, GError **error)
{
    File *file = input;

    file->saver->write(file->input, file->path, run, error);
    return NULL;
}

static void
show_failure(gpointer window, const GError *error)
{
    tutti_show_error(window, _("Could Not Save the File"), error);
}

static void
on_written(gpointer window, gpointer input, gpointer result, const GError *error)
{
    const File *file = input;
    g_autofree char *name = g_filename_display_basename(file->path);

    if (error != NULL) {
        saving_of(window)->close_afterwards = FALSE;
        if (file->saver->failed == NULL || !file->saver->failed(window, file->input, error))
            show_failure(window, error);
        return;
    }
    tutti_toast(window, _("Saved “%s”"), name);
    if (file->saver->saved != NULL)
        file->saver->saved(window, file->input, file->path);
}

static const TuttiJobKind writing = {write_file, on_written, file_free};

static gboolean
check_path(TuttiSession *session, const char *path, gboolean is_project, GPtrArray *inputs,
           GError **error)
{
    g_autofree char *name = g_filename_display_name(path);

    /* Waiting for a pipe's reader could not be cancelled. */
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("Could not write “%s”: it is not a regular file."), name);
    /* A lesson is exported with nothing open. */
    if (tutti_session_get_analysis(session) != NULL) {
        tutti_paths_add_sources(inputs, tutti_session_get_settings(session));
        tutti_paths_add_sources(inputs, tutti_session_get_analysis(session)->settings);
    }
    if (!is_project)
        g_ptr_array_add(inputs, (gpointer)tutti_session_get_project_path(session));
    return tutti_paths_check_output(path, inputs, error);
}

void
tutti_save(GtkWidget *widget, const TuttiSaver *saver, gpointer input, const char *path)
{
    GtkRoot *window = gtk_widget_get_root(widget);
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *title = g_strdup_printf(_("Saving %s"), name);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    g_autoptr(GError) error = NULL;

    if (!check_path(saving_of(window)->session, path, saver->is_project, inputs, &error)) {
        show_failure(window, error);
        tutti_free_later(input, saver->free_input);
        return;
    }

    File file = {saver, input, g_strdup(path)};

    tutti_activity_start(saving_of(window)->activity, window, title, &writing,
                         g_memdup2(&file, sizeof file));
}

gboolean
tutti_is_saving(GtkWindow *window)
{
    return tutti_activity_is_running(saving_of(window)->activity, &writing);
}

gboolean
tutti_saving_puts_off_closing(GtkWindow *window)
{
    saving_of(window)->close_afterwards = tutti_is_saving(window);
    return saving_of(window)->close_afterwards;
}

static void
on_idle(GtkWindow *window)
{
    if (saving_of(window)->close_afterwards)
        gtk_window_close(window);
}

void
tutti_saving_attach(GtkWindow *window, TuttiActivity *activity, TuttiSession *session)
{
    Saving saving = {activity, session};

    g_object_set_data_full(G_OBJECT(window), DATA_KEY, g_memdup2(&saving, sizeof saving), g_free);
    g_signal_connect_swapped(activity, "idle", G_CALLBACK(on_idle), window);
}
