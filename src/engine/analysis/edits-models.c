/* Edits of which model files are open. */
#include "engine/analysis/edits.h"

#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/table/folder.h"

#include <glib/gi18n-lib.h>

static gboolean
has_name(gconstpointer file, gconstpointer name)
{
    return g_str_equal(((const TuttiModelFile *)file)->name, name);
}

static gboolean
has_path(gconstpointer file, gconstpointer path)
{
    return tutti_paths_are_same(((const TuttiModelFile *)file)->path, path);
}

static void
replace(GPtrArray *files, guint index, const TuttiModelFile *fields)
{
    g_ptr_array_insert(files, (int)index + 1, tutti_model_file_new(fields));
    g_ptr_array_remove_index(files, index);
}

void
tutti_edit_add_model_file(TuttiSettings *settings, const TuttiModelFile *file)
{
    GPtrArray *files = settings->model_files;
    g_autofree char *path = g_canonicalize_filename(file->path, NULL);
    g_autofree char *parent = g_path_get_dirname(path),
                    *folder = g_filename_display_basename(parent);
    g_autofree char *base = g_filename_display_basename(path);
    g_autofree char *placed = g_strjoin("/", folder, file->name, NULL);
    TuttiModelFile fields = *file;
    guint index;

    fields.path = path;
    if (g_ptr_array_find_with_equal_func(files, path, has_path, &index)) {
        fields.name = ((TuttiModelFile *)files->pdata[index])->name;
        replace(files, index, &fields);
        return;
    }
    if (g_ptr_array_find_with_equal_func(files, file->name, has_name, &index))
        fields.name =
            g_str_has_suffix(((TuttiModelFile *)files->pdata[index])->path, base) ? placed : base;
    g_ptr_array_add(files, tutti_model_file_new(&fields));
}

gboolean
tutti_edit_open_models(TuttiSettings *settings, const char *path, const TuttiRun *run,
                       GError **error)
{
    g_autoptr(GPtrArray) found = tutti_folder_list_models(path);
    gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR) && found->len > 0;

    for (guint i = 0; i < (is_folder ? found->len : 1); i++) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(TuttiModelFile) file =
            tutti_model_file_read(is_folder ? found->pdata[i] : path, run, &cause);

        if (file != NULL) {
            file->is_optional = is_folder;
            tutti_edit_add_model_file(settings, file);
        } else if (is_folder && !tutti_run_is_cancelled(run)) {
            tutti_note(settings->notes, "model-left-out", tutti_arg_text(cause->message), NULL);
        } else {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
    }
    return TRUE;
}

void
tutti_edit_model_choices(TuttiSettings *settings, const TuttiModelFile *choices)
{
    TuttiModelFile fields = *choices;

    fields.is_optional = FALSE;
    for (guint i = 0; i < settings->model_files->len; i++)
        if (((TuttiModelFile *)settings->model_files->pdata[i])->booster == choices->booster)
            replace(settings->model_files, i, &fields);
}

gboolean
tutti_edit_model_held_out(TuttiSettings *settings, const char *name, gboolean is_held_out)
{
    TuttiModelFile fields;
    guint index;

    if (!g_ptr_array_find_with_equal_func(settings->model_files, name, has_name, &index))
        return FALSE;
    fields = *(TuttiModelFile *)settings->model_files->pdata[index];
    fields.is_held_out = is_held_out;
    replace(settings->model_files, index, &fields);
    return TRUE;
}

gboolean
tutti_edit_remove_model_file(TuttiSettings *settings, const char *name)
{
    guint index;

    return g_ptr_array_find_with_equal_func(settings->model_files, name, has_name, &index) &&
           g_ptr_array_remove(settings->model_files, settings->model_files->pdata[index]);
}

gboolean
tutti_settings_check_model_files(const TuttiSettings *self, GError **error)
{
    for (guint i = 0; self->data == NULL && i < self->model_files->len; i++) {
        const TuttiModelFile *file = self->model_files->pdata[i];

        if (!file->is_optional || self->outputs->len == 0)
            return tutti_fail(error, TUTTI_ERROR_INPUT,
                              _("“%s” is a model, and needs rows to predict. Open it together with "
                                "a dataset that has its features and the true values."),
                              file->name);
    }
    return self->data != NULL || self->outputs->len > 0 ||
           tutti_fail(error, TUTTI_ERROR_USAGE, _("Give a dataset or model outputs."));
}
