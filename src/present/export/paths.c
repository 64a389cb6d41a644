#include "present/export/paths.h"

#include "engine/analysis/sources.h"
#include "engine/base/error.h"
#include "engine/base/file.h"

#include <glib/gi18n-lib.h>

void
tutti_paths_add_sources(GPtrArray *inputs, const TuttiSettings *settings)
{
    g_autoptr(GPtrArray) tables = tutti_settings_list_tables(settings);

    for (guint i = 0; i < tables->len; i++) {
        char *path = ((TuttiTable *)tables->pdata[i])->path;

        /* An example's path is only a name. */
        if (g_path_is_absolute(path))
            g_ptr_array_add(inputs, path);
    }
    for (guint i = 0; i < settings->model_files->len; i++)
        g_ptr_array_add(inputs, ((TuttiModelFile *)settings->model_files->pdata[i])->path);
}

gboolean
tutti_paths_check_output(const char *path, const GPtrArray *inputs, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    const char *file = g_str_equal(path, "-") ? "/dev/stdout" : path;

    for (guint i = 0; i < inputs->len; i++) {
        const char *input = inputs->pdata[i];

        if (input != NULL && g_file_test(input, G_FILE_TEST_EXISTS) &&
            (tutti_paths_are_same(file, input) ||
             (g_str_has_prefix(name, "part") && tutti_paths_are_same(folder, input))))
            return tutti_fail(
                error, TUTTI_ERROR_USAGE,
                _("Writing “%s” would replace one of the input files. Choose another name."), path);
    }
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ||
           tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("Could not write “%1$s”: there is no folder “%2$s”."), path, folder);
}
