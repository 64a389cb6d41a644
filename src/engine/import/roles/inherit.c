#include "engine/import/roles/inherit.h"

#include "engine/import/roles/packed.h"

/* How many of the outputs in `roles` the table has. Sets `has_all` too. */
static guint
count_outputs(GHashTable *roles, const TuttiTable *table, gboolean *has_all)
{
    GHashTableIter iter;
    gpointer column, role;
    guint n_wanted = 0, n_found = 0;

    g_hash_table_iter_init(&iter, roles);
    while (g_hash_table_iter_next(&iter, &column, &role)) {
        if (((TuttiColumnRole *)role)->role >= TUTTI_ROLE_PREDICTION) {
            n_wanted++;
            n_found += tutti_table_find(table, column) >= 0;
        }
    }
    *has_all = n_found == n_wanted;
    return n_found;
}

static guint
count_shared_words(const char *name, const char *other)
{
    g_auto(GStrv) words = g_str_tokenize_and_fold(name, NULL, NULL);
    g_auto(GStrv) others = g_str_tokenize_and_fold(other, NULL, NULL);
    guint count = 0;

    for (char **word = words; *word != NULL; word++)
        count += g_strv_contains((const char *const *)others, *word);
    return count;
}

/* Among the files that have some of the same outputs, names decide, then columns, then order. */
static int
find_likest(const TuttiTable *table, guint index, const GPtrArray *earlier,
            const GPtrArray *in_force)
{
    guint best_rating = 0;
    int best = -1;

    for (guint i = 0; i < earlier->len; i++) {
        const char *name = ((TuttiOutputs *)earlier->pdata[i])->table->name;
        gboolean has_all;
        guint n_shared = count_outputs(in_force->pdata[i], table, &has_all);
        guint rating = 4 * count_shared_words(table->name, name) + 2 * has_all + (i == index) + 1;

        if (n_shared > 0 && rating > best_rating) {
            best = (int)i;
            best_rating = rating;
        }
    }
    return best;
}

static gboolean
names_class(gpointer column, gpointer role, gpointer user_data)
{
    return ((TuttiColumnRole *)role)->class_name != NULL;
}

/* The roles from `least` on. */
static void
copy_columns(GHashTable *from, TuttiRole least, const TuttiTable *table, GHashTable *to)
{
    GHashTableIter iter;
    gpointer column, value;

    g_hash_table_iter_init(&iter, from);
    while (g_hash_table_iter_next(&iter, &column, &value)) {
        const TuttiColumnRole *role = value;
        int twin = *(char *)column != '\0' ? tutti_table_find(table, column) : -1;

        if (twin >= 0 && role->role >= least)
            tutti_roles_set(to, table->columns[twin].name, role->role, role->model,
                            role->class_name);
    }
}

TuttiOutputs *
tutti_outputs_inherit(TuttiOutputs *file, guint index, const GPtrArray *earlier,
                      const GPtrArray *in_force)
{
    g_autoptr(TuttiTable) unpacked = tutti_outputs_unpack(file);
    TuttiTable *table = unpacked != NULL ? unpacked : file->table;
    int likest = find_likest(table, index, earlier, in_force);
    TuttiConversion asked = tutti_roles_get_reading(file->roles)->conversion;
    g_autoptr(GHashTable) roles = tutti_roles_new();
    const TuttiFileReading *reading;
    GHashTable *chosen;
    gboolean has_all;

    if (likest < 0)
        return tutti_outputs_ref(file);
    chosen = ((TuttiOutputs *)earlier->pdata[likest])->roles;
    /* A few new rows may not show whose a probability is. */
    count_outputs(in_force->pdata[likest], table, &has_all);
    if (has_all && g_hash_table_find(in_force->pdata[likest], names_class, NULL) != NULL)
        copy_columns(in_force->pdata[likest], TUTTI_ROLE_PREDICTION, table, roles);
    count_outputs(chosen, table, &has_all);
    if (has_all)
        copy_columns(chosen, TUTTI_ROLE_IGNORED, table, roles);
    copy_columns(file->roles, TUTTI_ROLE_IGNORED, table, roles);
    reading = tutti_roles_get_reading(in_force->pdata[likest]);
    *tutti_roles_edit_reading(roles) = (TuttiFileReading){
        asked != TUTTI_CONVERT_NONE ? asked : reading->conversion, g_strdupv(reading->codes)};
    return tutti_outputs_new(table, roles);
}
