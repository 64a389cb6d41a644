#include "engine/table/folder.h"

#include "engine/table/formats/format.h"

#include <string.h>

#define MOST_DEPTH 3

/* As Spark, Hadoop, H2O, Dask, Hive and Redshift name them. */
static gboolean
is_part_name(const char *name)
{
    return g_regex_match_simple("^(part[-_.]?([mr]-)?\\d[^.]*(\\.c\\d+)?|\\d+\\.part|\\d{6}_\\d+|"
                                "\\d{4}_part_\\d+)(\\.(csv|tsv|txt))?(\\.gz)?$",
                                name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Dask does not pad its numbers, so 10 must follow 9. */
static int
compare_names(gconstpointer a, gconstpointer b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *
list_files(const char *path, gboolean (*is_wanted)(const char *name), GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    GPtrArray *paths;
    const char *name;

    if (folder == NULL)
        return NULL;
    paths = g_ptr_array_new_with_free_func(g_free);
    while ((name = g_dir_read_name(folder)) != NULL)
        if (is_wanted(name))
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    g_ptr_array_sort(paths, compare_names);
    return paths;
}

GPtrArray *
tutti_folder_list_parts(const char *path, GError **error)
{
    return list_files(path, is_part_name, error);
}

static gboolean
is_visible(const char *name)
{
    return name[0] != '.' && !g_str_has_prefix(name, "__");
}

/* A workbook beside a CSV file of the same name is the same table again. */
static gboolean
is_table(const char *path)
{
    g_autofree char *name = g_path_get_basename(path), *twin = NULL;

    if (!tutti_file_is_named_like_table(name))
        return FALSE;
    twin = g_strdup_printf("%.*s.csv", (int)(strrchr(path, '.') - path), path);
    return g_regex_match_simple("\\.[ct]sv$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
           !g_file_test(twin, G_FILE_TEST_EXISTS);
}

static void
add_tables(const char *path, guint depth, GPtrArray *paths)
{
    g_autoptr(GPtrArray) parts = tutti_folder_list_parts(path, NULL);
    g_autoptr(GPtrArray) inside =
        parts != NULL && depth > 0 ? list_files(path, is_visible, NULL) : NULL;

    if (parts != NULL ? parts->len > 0 : is_table(path)) {
        g_ptr_array_add(paths, g_strdup(path));
        return;
    }
    for (guint i = 0; inside != NULL && i < inside->len; i++)
        add_tables(inside->pdata[i], depth - 1, paths);
}

void
tutti_folder_expand(const char *path, GPtrArray *paths)
{
    guint n_before = paths->len;

    add_tables(path, MOST_DEPTH, paths);
    if (paths->len == n_before)
        g_ptr_array_add(paths, g_strdup(path));
}

/* A file in a folder is looked into only if it is named as models are. */
static void
add_models(const char *path, guint depth, GPtrArray *paths)
{
    g_autoptr(GPtrArray) inside = depth > 0 ? list_files(path, is_visible, NULL) : NULL;

    if (inside == NULL &&
        (depth == MOST_DEPTH || g_regex_match_simple("\\.(json|ubj|model|txt|bin|bst|xgb|lgbm?)$",
                                                     path, G_REGEX_CASELESS | G_REGEX_RAW, 0)) &&
        tutti_file_format_of_path(path)->kind == TUTTI_FILE_MODEL)
        g_ptr_array_add(paths, g_strdup(path));
    for (guint i = 0; inside != NULL && i < inside->len; i++)
        add_models(inside->pdata[i], depth - 1, paths);
}

GPtrArray *
tutti_folder_list_models(const char *path)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    add_models(path, MOST_DEPTH, paths);
    return paths;
}

void
tutti_folder_sort(const char *path, GPtrArray *tables, GPtrArray *models)
{
    g_autoptr(GPtrArray) found = tutti_folder_list_models(path);

    if (found->len > 0)
        g_ptr_array_add(models, g_strdup(path));
    if (found->len == 0)
        tutti_folder_expand(path, tables);
    else if (g_file_test(path, G_FILE_TEST_IS_DIR))
        add_tables(path, MOST_DEPTH, tables);
}
