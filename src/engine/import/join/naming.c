#include "engine/import/join/naming.h"

#include "engine/import/join/source.h"
#include "engine/import/roles/long-format.h"

/* A model is called by the first of these that no other model shares. */
enum {
    PLAIN,
    PLACED,
    FULL,
    N_FORMS,
};

gboolean
tutti_member_name_is_reserved(const char *name)
{
    static const char *const reserved[] = {
        "baseline", "train-mean", "hard-vote",      "soft-vote",    "accuracy-weighted",
        "average",  "median",     "error-weighted", "fitted-blend", "boost-weighted",
        "manual",   "last-value", "stack",          NULL,
    };

    return g_strv_contains(reserved, name);
}

static char *
dup_stem(const char *name)
{
    g_autoptr(GRegex) extensions = g_regex_new(
        "(?<=.)(?:\\.[a-z]{1,4}|\\.sas7bdat)?(?:\\.gz|\\.zip)?$", G_REGEX_CASELESS, 0, NULL);

    return g_regex_replace_literal(extensions, name, -1, 0, "", 0, NULL);
}

static char **
dup_forms(const TuttiTable *table, const char *model)
{
    g_autofree char *path = g_canonicalize_filename(table->path, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *folder = g_filename_display_basename(parent);
    g_autofree char *stem = dup_stem(table->name);
    char **forms = g_new0(char *, N_FORMS + 1);

    forms[PLAIN] = g_strdup(model != NULL ? model : stem);
    forms[PLACED] = model != NULL ? g_strjoin("/", stem, model, NULL) : g_strdup(folder);
    forms[FULL] = g_strjoin("/", folder, stem, model, NULL);
    return forms;
}

static gboolean
is_shared(const GPtrArray *all_forms, guint index, guint form)
{
    const char *name = ((char **)all_forms->pdata[index])[form];

    for (guint i = 0; i < all_forms->len; i++) {
        char **other = all_forms->pdata[i];

        if (i != index && g_str_equal(other[form], name) &&
            g_str_equal(other[PLAIN], ((char **)all_forms->pdata[index])[PLAIN]))
            return TRUE;
    }
    return FALSE;
}

static const char *
choose_form(const GPtrArray *all_forms, guint index)
{
    char **forms = all_forms->pdata[index];

    if (!is_shared(all_forms, index, PLAIN))
        return forms[PLAIN];
    for (guint form = PLACED; form < N_FORMS; form++)
        if (!is_shared(all_forms, index, form))
            return forms[form];
    return forms[PLAIN];
}

/* The file's part of a long table, then the model's columns; NULL where neither has a name. */
static char *
dup_model_name(const GPtrArray *files, const TuttiTable *table, const char *columns)
{
    g_autofree char *part = NULL;

    for (guint i = 0; part == NULL && i < files->len; i++)
        part = tutti_part_dup_name(table, ((TuttiSourceFile *)files->pdata[i])->outputs->table);
    return part != NULL ? g_strjoin("/", part, columns, NULL) : g_strdup(columns);
}

char **
tutti_name_members(const GPtrArray *files)
{
    g_autoptr(GPtrArray) all_forms = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    char **names;

    for (guint i = 0; i < files->len; i++) {
        const TuttiMapping *mapping = ((TuttiSourceFile *)files->pdata[i])->mapping;

        for (guint m = 0; m < mapping->models->len; m++) {
            const TuttiModelColumns *model = mapping->models->pdata[m];
            g_autofree char *name = dup_model_name(files, mapping->table, model->name);

            g_ptr_array_add(all_forms, dup_forms(mapping->table, name));
        }
    }
    names = g_new0(char *, all_forms->len + 1);
    for (guint i = 0; i < all_forms->len; i++) {
        const char *form = choose_form(all_forms, i);
        g_autofree char *wanted =
            g_strconcat(form, tutti_member_name_is_reserved(form) ? "-imported" : "", NULL);
        char *name = g_strdup(wanted);

        for (guint copy = 2; g_strv_contains((const char *const *)names, name); copy++) {
            g_free(name);
            name = g_strdup_printf("%s-%u", wanted, copy);
        }
        names[i] = name;
    }
    return names;
}
