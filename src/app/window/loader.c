#include "app/window/loader.h"

#include "app/core/preferences.h"
#include "app/dialogs/import/encodings.h"
#include "app/dialogs/import/import-dialog.h"
#include "app/widgets/feedback.h"
#include "engine/analysis/edits.h"
#include "engine/analysis/placement.h"
#include "engine/base/error.h"
#include "engine/table/folder.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GStrv paths;
    GPtrArray *models;        /* The paths of model files and their folders. */
    GPtrArray *tables;        /* Those read so far. */
    TuttiReadOptions options; /* For the next one only. */
    TuttiTablesFunc on_read;
} Reading;

struct TuttiLoader {
    GtkWindow *window;
    TuttiActivity *activity;
    Reading *stalled;    /* Waits for the import dialog. */
    GHashTable *choices; /* Path to the TuttiReadOptions last accepted for it. */
    char *earlier_sheet;
};

static Reading *
reading_new(const char *const *paths, gboolean with_models, TuttiTablesFunc on_read)
{
    Reading *self = g_atomic_rc_box_new0(Reading);
    GPtrArray *expanded = g_ptr_array_new();

    self->models = g_ptr_array_new_with_free_func(g_free);
    for (; *paths != NULL; paths++) {
        if (with_models)
            tutti_folder_sort(*paths, expanded, self->models);
        else
            tutti_folder_expand(*paths, expanded);
    }
    g_ptr_array_add(expanded, NULL);
    self->paths = (GStrv)g_ptr_array_free(expanded, FALSE);
    self->tables = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_table_unref);
    self->on_read = on_read;
    return self;
}

static void
reading_clear(gpointer data)
{
    Reading *self = data;

    g_strfreev(self->paths);
    g_ptr_array_unref(self->models);
    g_ptr_array_unref(self->tables);
    tutti_read_options_clear(&self->options);
}

static void
reading_unref(gpointer self)
{
    g_atomic_rc_box_release_full(self, reading_clear);
}

static gpointer
read_tables(gpointer input, const TuttiRun *run, GError **error)
{
    Reading *reading = input;
    const TuttiReadOptions *options = &reading->options;
    double n_paths = g_strv_length(reading->paths);

    for (guint i = reading->tables->len; i < n_paths; i++, options = NULL) {
        g_autofree char *name = g_filename_display_basename(reading->paths[i]);
        g_autofree char *stage = g_strdup_printf(_("Reading %s"), name);
        TuttiRun part = tutti_run_part(run, i / n_paths, (i + 1) / n_paths, stage);
        TuttiTable *table = tutti_table_read(reading->paths[i], options, &part, error);

        if (table == NULL)
            return NULL;
        g_ptr_array_add(reading->tables, table);
    }

    g_autoptr(GPtrArray) files = tutti_outputs_list_new(reading->tables);
    g_autoptr(TuttiSettings) sorted = tutti_settings_new();

    tutti_edit_place_files(sorted, files, NULL);
    for (guint i = 0; i < reading->models->len; i++)
        if (!tutti_edit_open_models(sorted, reading->models->pdata[i], run, error))
            return NULL;
    return g_steal_pointer(&sorted);
}

static void
free_options(gpointer options)
{
    tutti_read_options_clear(options);
    g_free(options);
}

static void start(TuttiLoader *self, Reading *reading);

static void
on_options_accepted(const char *path, const TuttiReadOptions *options, gpointer data)
{
    TuttiLoader *self = data;
    Reading *reading = g_steal_pointer(&self->stalled);
    TuttiReadOptions *kept;

    if (reading == NULL)
        return;
    if (options->encoding != NULL && g_ascii_strcasecmp(options->encoding, "UTF-8") != 0)
        g_settings_set_string(tutti_preferences(), "last-encoding", options->encoding);
    kept = g_new(TuttiReadOptions, 1);
    tutti_read_options_copy(options, kept);
    g_hash_table_insert(self->choices, g_strdup(path), kept);
    tutti_read_options_clear(&reading->options);
    tutti_read_options_copy(options, &reading->options);
    start(self, reading);
}

/* Takes `reading`. A NULL `encoding` keeps the one last accepted for the file. */
static void
ask_for_options(TuttiLoader *self, Reading *reading, const char *encoding, const char *sheet)
{
    const char *path = reading->paths[reading->tables->len];
    g_auto(TuttiReadOptions) initial = {0};

    tutti_read_options_copy(g_hash_table_lookup(self->choices, path), &initial);
    /* The choices for one sheet do not suit another. */
    if (initial.sheet != NULL && g_strcmp0(initial.sheet, sheet) != 0)
        tutti_read_options_clear(&initial);
    if (initial.sheet == NULL)
        initial.sheet = g_strdup(sheet);
    initial.is_second |= reading->options.is_second;
    if (initial.encoding == NULL && encoding != NULL)
        initial.encoding = g_strdup(encoding);
    tutti_free_later(self->stalled, reading_unref);
    self->stalled = reading;
    tutti_import_dialog_present(self->window, path, &initial, on_options_accepted, self);
}

static void
on_finished(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    TuttiLoader *self = owner;
    Reading *reading = input;

    if (result != NULL) {
        reading->on_read(self->window, reading->tables, result);
        tutti_free_later(result, (GDestroyNotify)tutti_settings_free);
    } else if (g_error_matches(error, TUTTI_ERROR, TUTTI_ERROR_ENCODING)) {
        g_autofree char *last = g_settings_get_string(tutti_preferences(), "last-encoding");

        ask_for_options(self, g_atomic_rc_box_acquire(reading),
                        *last != '\0' ? last : tutti_encodings_get_local(), NULL);
    } else if (g_error_matches(error, TUTTI_ERROR, TUTTI_ERROR_DIALECT) ||
               g_error_matches(error, TUTTI_ERROR, TUTTI_ERROR_SHEET)) {
        ask_for_options(self, g_atomic_rc_box_acquire(reading), NULL, NULL);
    } else {
        tutti_show_error(GTK_WIDGET(self->window), _("Could Not Read the File"), error);
    }
}

static const TuttiJobKind reading_kind = {read_tables, on_finished, reading_unref,
                                          (GDestroyNotify)tutti_settings_free};

static void
start(TuttiLoader *self, Reading *reading)
{
    tutti_activity_start(self->activity, self, _("Reading"), &reading_kind, reading);
}

void
tutti_loader_read(TuttiLoader *self, const char *const *paths, TuttiTablesFunc on_read)
{
    start(self, reading_new(paths, FALSE, on_read));
}

void
tutti_loader_read_any(TuttiLoader *self, const char *const *paths, TuttiTablesFunc on_read)
{
    start(self, reading_new(paths, TRUE, on_read));
}

void
tutti_loader_read_second(TuttiLoader *self, const char *const *paths, TuttiTablesFunc on_read)
{
    Reading *reading = reading_new(paths, FALSE, on_read);

    reading->options.is_second = TRUE;
    start(self, reading);
}

void
tutti_loader_read_again(TuttiLoader *self, const TuttiTable *table, TuttiTablesFunc on_read)
{
    const char *paths[] = {table->path, NULL};

    g_free(self->earlier_sheet);
    self->earlier_sheet = g_strdup(table->dialect.sheet);
    /* An example's path is only a name, which must not be taken for a file in the working folder.
     */
    if (g_path_is_absolute(table->path) && g_file_test(table->path, G_FILE_TEST_EXISTS))
        ask_for_options(self, reading_new(paths, FALSE, on_read), table->dialect.encoding,
                        table->dialect.sheet);
    else
        tutti_toast(GTK_WIDGET(self->window), _("There is no file “%s” to read again"),
                    table->name);
}

const char *
tutti_loader_get_earlier_sheet(const TuttiLoader *self)
{
    return self->earlier_sheet;
}

void
tutti_loader_cancel(TuttiLoader *self)
{
    tutti_activity_stop(self->activity, &reading_kind);
}

TuttiLoader *
tutti_loader_new(GtkWindow *window, TuttiActivity *activity)
{
    TuttiLoader *self = g_new0(TuttiLoader, 1);

    self->window = window;
    self->activity = activity;
    self->choices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_options);
    return self;
}

void
tutti_loader_free(TuttiLoader *self)
{
    tutti_free_later(self->stalled, reading_unref);
    g_hash_table_unref(self->choices);
    g_free(self->earlier_sheet);
    g_free(self);
}
