#include "engine/analysis/kinship.h"

#include "engine/import/join/id-index.h"
#include "engine/table/label.h"
#include "engine/table/twins.h"

gboolean
tutti_file_is_named(const TuttiTable *table, const char *pattern)
{
    return g_regex_match_simple(pattern, table->name, G_REGEX_CASELESS, 0);
}

gboolean
tutti_file_is_filed_as(const TuttiTable *table, const char *pattern)
{
    g_autofree char *parent = g_path_get_dirname(table->path);
    g_autofree char *folder = g_filename_display_basename(parent);

    return tutti_file_is_named(table, pattern) ||
           g_regex_match_simple(pattern, folder, G_REGEX_CASELESS, 0);
}

GPtrArray *
tutti_list_absent_columns(const TuttiTable *train, const TuttiTable *other)
{
    g_autofree int *twins = tutti_find_twins(train, other),
                   *origins = tutti_find_twins(other, train);
    g_autoptr(GPtrArray) absent = g_ptr_array_new();
    guint n_shared = 0, n_extra_ids = 0;

    for (guint i = 0; i < other->n_columns; i++) {
        const TuttiColumn *column = &other->columns[i];

        n_extra_ids += origins[i] < 0 && (!column->named || tutti_name_suggests_id(column->name));
    }
    for (guint i = 0; i < train->n_columns; i++) {
        n_shared += twins[i] >= 0;
        if (twins[i] < 0 || (other->columns[twins[i]].n_missing == other->n_rows &&
                             train->columns[i].n_missing < train->n_rows))
            g_ptr_array_add(absent, train->columns[i].name);
    }
    return 2 * n_shared >= train->n_columns && other->n_columns <= n_shared + n_extra_ids
               ? g_steal_pointer(&absent)
               : NULL;
}

gboolean
tutti_file_continues(const TuttiTable *train, const TuttiTable *other)
{
    g_autoptr(GPtrArray) absent = train != other ? tutti_list_absent_columns(train, other) : NULL;

    if (absent == NULL || tutti_file_is_named(train, TUTTI_TEST_NAME))
        return FALSE;
    return (tutti_file_is_named(other, TUTTI_HELD_OUT_NAME) ||
            (absent->len > 0 && other->n_columns <= train->n_columns)) &&
           !tutti_file_is_named(other, TUTTI_SAMPLE_NAME) && !tutti_table_looks_like_outputs(other);
}

static const TuttiColumn *
find_named_id(const TuttiOutputs *file)
{
    g_autoptr(GHashTable) roles = tutti_outputs_guess_roles(file);

    for (guint i = 0; i < file->table->n_columns; i++) {
        const TuttiColumn *column = &file->table->columns[i];
        const TuttiColumnRole *role = g_hash_table_lookup(roles, column->name);

        if (column->named && role != NULL && role->role == TUTTI_ROLE_ID)
            return column;
    }
    return NULL;
}

TuttiRowMatch
tutti_match_rows(const TuttiOutputs *file, const TuttiTable *table)
{
    const TuttiColumn *ids = table != NULL ? find_named_id(file) : NULL;
    int twin = ids != NULL ? tutti_find_twin(ids->name, table) : -1;
    gboolean as_many = table != NULL && file->table->n_rows == table->n_rows;
    g_autoptr(TuttiIdIndex) index = NULL;
    g_autofree guint32 *rows = NULL;
    gsize n_found = 0;

    if (twin < 0)
        return as_many ? TUTTI_ROWS_SAME : TUTTI_ROWS_DIFFER;
    index = tutti_id_index_new(&table->columns[twin], TRUE, NULL);
    rows = tutti_id_index_find_all(index, ids, NULL);
    for (gsize row = 0; row < ids->n_rows; row++)
        n_found += rows[row] != TUTTI_NO_ROW;
    if (2 * n_found <= ids->n_rows)
        return TUTTI_ROWS_DIFFER;
    return as_many && n_found == ids->n_rows ? TUTTI_ROWS_SAME : TUTTI_ROWS_AMONG;
}
