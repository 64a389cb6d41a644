#include "app/widgets/file-dialog.h"

#include "app/widgets/amend.h"
#include "engine/project/project.h"
#include "engine/table/formats/format.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

typedef struct {
    GtkWidget *owner;
    TuttiPathsFunc on_open;
    TuttiPathFunc on_save;
    char *extension, *path;
    gboolean offers_formats;
} Question;

/* Dialogs start where the last one ended. */
static GFile *last_folder;
static const char *table_extensions[] = {".csv", ".xlsx", NULL};
static gboolean last_was_workbook;

static void
question_free(Question *self)
{
    g_object_unref(self->owner);
    g_free(self->extension);
    g_free(self->path);
    g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Question, question_free)

GStrv
tutti_paths_of_files(GListModel *files)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);

        if (g_file_peek_path(file) != NULL)
            g_strv_builder_add(paths, g_file_peek_path(file));
    }
    return g_strv_builder_end(paths);
}

static void
on_replace_answered(AdwMessageDialog *dialog, const char *response, gpointer data)
{
    g_autoptr(Question) question = data;

    g_signal_handlers_disconnect_by_data(dialog, data);
    if (g_str_equal(response, "replace"))
        question->on_save(question->owner, question->path);
}

/* The chooser asked only about the name as typed, not about the one with the extension. */
static void
ask_to_replace(Question *question)
{
    g_autofree char *name = g_filename_display_basename(question->path);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        GTK_WINDOW(gtk_widget_get_root(question->owner)), _("Replace File?"), NULL));

    adw_message_dialog_format_body(dialog, _("“%s” already exists."), name);
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "replace", _("_Replace"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
    g_signal_connect(dialog, "response", G_CALLBACK(on_replace_answered), question);
    gtk_window_present(tutti_amend(dialog));
}

/* Only its own suffix marks a project, and the dot of “run 1.2” starts no extension. */
static gboolean
has_extension(const char *name, const char *suggested)
{
    if (g_str_equal(suggested, TUTTI_PROJECT_SUFFIX))
        return g_str_has_suffix(name, suggested);
    return g_regex_match_simple("\\.[A-Za-z]{2,4}$", name, 0, 0);
}

/* A table's format is as the user chose it from the list, or else as the name was typed. Returns
 * whether that cut the other format's extension off `path`. */
static gboolean
follow_chosen_format(Question *question, GtkFileChooser *chooser, char *path)
{
    const char *chosen =
        question->offers_formats ? gtk_file_chooser_get_choice(chooser, "format") : NULL;
    gboolean is_changed;

    if (chosen == NULL)
        return FALSE;
    is_changed =
        !g_str_equal(chosen, question->extension) && g_str_has_suffix(path, question->extension);
    if (is_changed)
        path[strlen(path) - strlen(question->extension)] = '\0';
    g_free(question->extension);
    question->extension = g_strdup(chosen);
    last_was_workbook = g_str_equal(chosen, table_extensions[TRUE]);
    return is_changed;
}

static void
on_response(GtkNativeDialog *native, int response, gpointer data)
{
    g_autoptr(GtkNativeDialog) dialog = native;
    g_autoptr(Question) question = data;

    if (response != GTK_RESPONSE_ACCEPT || gtk_widget_get_root(question->owner) == NULL)
        return;

    g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(dialog));
    g_auto(GStrv) paths = tutti_paths_of_files(files);

    if (paths[0] == NULL)
        return;

    g_autofree char *folder = g_path_get_dirname(paths[0]);
    g_autofree char *name = g_path_get_basename(paths[0]);

    g_clear_object(&last_folder);
    last_folder = g_file_new_for_path(folder);

    if (question->on_open != NULL) {
        question->on_open(question->owner, (const char *const *)paths);
    } else if (!follow_chosen_format(question, GTK_FILE_CHOOSER(dialog), paths[0]) &&
               has_extension(name, question->extension)) {
        question->on_save(question->owner, paths[0]);
    } else {
        question->path = g_strconcat(paths[0], question->extension, NULL);
        if (g_file_test(question->path, G_FILE_TEST_EXISTS))
            ask_to_replace(g_steal_pointer(&question));
        else
            question->on_save(question->owner, question->path);
    }
}

static GtkFileChooser *
chooser_new(GtkWidget *owner, const char *title, GtkFileChooserAction action)
{
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(gtk_file_chooser_native_new(
        title, GTK_WINDOW(gtk_widget_get_root(owner)), action, NULL, NULL));

    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    if (last_folder != NULL)
        gtk_file_chooser_set_current_folder(chooser, last_folder, NULL);
    return chooser;
}

static void
ask(GtkFileChooser *chooser, Question question)
{
    g_object_ref(question.owner);
    g_signal_connect(chooser, "response", G_CALLBACK(on_response),
                     g_memdup2(&question, sizeof question));
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void
add_filters(GtkFileChooser *chooser, gboolean with_projects)
{
    g_autoptr(GtkFileFilter) tables = gtk_file_filter_new();
    g_autoptr(GtkFileFilter) all = gtk_file_filter_new();

    gtk_file_filter_set_name(tables, with_projects ? _("Tables and Projects") : _("Tables"));
    for (const TuttiFileFormat *format = tutti_file_formats; format->id != NULL; format++) {
        g_auto(GStrv) suffixes =
            g_strsplit(format->suffixes != NULL ? format->suffixes : "", " ", -1);

        for (char **suffix = suffixes; *suffix != NULL; suffix++)
            gtk_file_filter_add_suffix(tables, *suffix);
    }
    if (with_projects)
        gtk_file_filter_add_suffix(tables, "tutti");
    gtk_file_chooser_add_filter(chooser, tables);

    gtk_file_filter_set_name(all, _("All Files"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, all);
}

void
tutti_choose_to_open(GtkWidget *owner, const char *title, TuttiChoice choice,
                     TuttiPathsFunc on_chosen)
{
    gboolean folder = choice == TUTTI_CHOOSE_FOLDER;
    GtkFileChooser *chooser =
        chooser_new(owner, title,
                    folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN);

    gtk_file_chooser_set_select_multiple(chooser, choice != TUTTI_CHOOSE_TABLE);
    if (!folder)
        add_filters(chooser, choice == TUTTI_CHOOSE_TABLES_OR_PROJECT);
    ask(chooser, (Question){.owner = owner, .on_open = on_chosen});
}

static void
offer_formats(GtkFileChooser *chooser)
{
    g_autoptr(GtkFileFilter) tables = gtk_file_filter_new();

    gtk_file_filter_set_name(tables, _("Tables"));
    gtk_file_filter_add_suffix(tables, "csv");
    gtk_file_filter_add_suffix(tables, "xlsx");
    gtk_file_chooser_add_filter(chooser, tables);
    gtk_file_chooser_add_choice(chooser, "format", _("Format"), table_extensions,
                                (const char *[]){_("CSV"), _("Excel workbook (xlsx)"), NULL});
    gtk_file_chooser_set_choice(chooser, "format", table_extensions[last_was_workbook]);
}

void
tutti_choose_to_save(GtkWidget *owner, const char *title, const char *suggested_name,
                     TuttiPathFunc on_chosen)
{
    GtkFileChooser *chooser = chooser_new(owner, title, GTK_FILE_CHOOSER_ACTION_SAVE);
    g_autofree char *name = g_strdelimit(g_strdup(suggested_name), "/", '-');
    gboolean is_table = g_str_has_suffix(name, table_extensions[FALSE]);

    if (is_table) {
        g_autofree char *stem = g_steal_pointer(&name);

        *strrchr(stem, '.') = '\0';
        name = g_strconcat(stem, table_extensions[last_was_workbook], NULL);
        offer_formats(chooser);
    }
    gtk_file_chooser_set_current_name(chooser, name);
    ask(chooser, (Question){.owner = owner,
                            .on_save = on_chosen,
                            .offers_formats = is_table,
                            .extension = g_strdup(strrchr(name, '.'))});
}
