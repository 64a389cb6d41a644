#include "engine/import/roles/long-format.h"

#include "engine/base/limits.h"
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/import/join/id-index.h"
#include "engine/import/roles/mapping.h"
#include "engine/import/roles/table-part.h"
#include "engine/table/levels.h"

/* guint32: the rows of each model, with the models in the order of their first rows. */
static GPtrArray *
group_rows(const TuttiColumn *column)
{
    g_autoptr(TuttiLevels) levels =
        column->n_missing == 0 ? tutti_column_levels(column, TUTTI_MAX_MEMBERS) : NULL;
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    GArray *of_level[TUTTI_MAX_MEMBERS] = {NULL};

    for (guint32 row = 0; levels != NULL && row < column->n_rows; row++) {
        GArray **group = &of_level[levels->codes[row]];

        if (*group == NULL) {
            *group = g_array_new(FALSE, FALSE, sizeof(guint32));
            g_ptr_array_add(groups, *group);
        }
        g_array_append_val(*group, row);
    }
    return groups;
}

/* An index that counts the lines of the whole table would pass for an id in a part. */
static GHashTable *
roles_for_parts(const TuttiOutputs *whole, guint models)
{
    const TuttiTable *table = whole->table;
    GHashTable *roles = tutti_roles_new();

    for (guint i = 0; i < table->n_columns; i++) {
        const char *name = table->columns[i].name;
        const TuttiColumnRole *chosen = g_hash_table_lookup(whole->roles, name);

        if (chosen != NULL)
            tutti_roles_set(roles, name, chosen->role, chosen->model, chosen->class_name);
        else if (i == models || tutti_column_is_position(table, i))
            tutti_roles_set(roles, name, TUTTI_ROLE_IGNORED, NULL, NULL);
    }
    return roles;
}

/* A feature can be called `model` too, but then its values part different rows. */
static gboolean
repeats_rows(const TuttiOutputs *first, const TuttiTable *second, const TuttiRun *run)
{
    g_autoptr(TuttiMapping) mapping = tutti_mapping_new(first, &(TuttiMappingContext){0});
    const TuttiColumn *columns = first->table->columns;
    g_autoptr(TuttiIdIndex) index = NULL;
    g_autofree guint32 *rows = NULL;
    TuttiSketch truth;

    if (mapping->id >= 0) {
        index = tutti_id_index_new(&columns[mapping->id], FALSE, run);
        rows = tutti_id_index_find_all(index, &second->columns[mapping->id], run);
        return tutti_id_index_first_fault(index, NULL) == TUTTI_NO_ROW && rows[0] != TUTTI_NO_ROW;
    }
    if (first->table->n_rows != second->n_rows || second->n_rows < 2)
        return FALSE;
    if (mapping->truth < 0)
        return tutti_mapping_find_kind(mapping, TUTTI_NAME_UNKNOWN) < 0;
    truth = tutti_sketch_column(&columns[mapping->truth]);
    return tutti_sketch_mirrors(&truth, &second->columns[mapping->truth], NULL);
}

/* Leaves `parts` empty unless the column names models that predict the same rows. */
static gboolean
split_by(const TuttiOutputs *whole, guint models, GPtrArray *parts, const TuttiRun *run,
         GError **error)
{
    const TuttiTable *table = whole->table;
    g_autoptr(GPtrArray) groups = group_rows(&table->columns[models]);
    g_autoptr(GHashTable) roles = NULL;

    if (groups->len < 2)
        return TRUE;
    if (!tutti_memory_check(sizeof(double) * (table->n_columns + 2.0) * (double)table->n_rows,
                            error))
        return FALSE;
    roles = roles_for_parts(whole, models);
    for (guint i = 0; i < groups->len && !tutti_run_is_cancelled(run); i++) {
        const GArray *rows = groups->pdata[i];
        g_autoptr(TuttiTable) part = tutti_table_part_new(table, (guint32 *)rows->data, rows->len);

        if (i == 1 && !repeats_rows(parts->pdata[0], part, run)) {
            g_ptr_array_set_size(parts, 0);
            break;
        }
        tutti_note(part->notes, "long-table", tutti_arg_text(table->columns[models].name), NULL);
        g_ptr_array_add(parts, tutti_outputs_new(part, roles));
    }
    return tutti_run_check(run, error);
}

static gboolean
split(const TuttiOutputs *whole, GPtrArray *parts, const TuttiRun *run, GError **error)
{
    for (guint i = 0; parts->len == 0 && i < whole->table->n_columns; i++) {
        const TuttiColumn *column = &whole->table->columns[i];
        const TuttiColumnRole *chosen = g_hash_table_lookup(whole->roles, column->name);

        if ((chosen == NULL || chosen->role == TUTTI_ROLE_IGNORED) &&
            tutti_column_could_name_models(column) && !split_by(whole, i, parts, run, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
tutti_split_long_outputs(GPtrArray *outputs, GPtrArray *settled, const TuttiRun *run,
                         GError **error)
{
    for (guint i = outputs->len; i-- > 0;) {
        g_autoptr(GPtrArray) parts =
            g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);

        if (settled != NULL && g_ptr_array_find(settled, outputs->pdata[i], NULL))
            continue;
        if (!split(outputs->pdata[i], parts, run, error))
            return FALSE;
        if (parts->len > 0)
            g_ptr_array_remove_index(outputs, i);
        for (guint k = 0; k < parts->len; k++)
            g_ptr_array_insert(outputs, (int)(i + k), tutti_outputs_ref(parts->pdata[k]));
    }
    return TRUE;
}

char *
tutti_part_dup_name(const TuttiTable *table, const TuttiTable *other)
{
    if (table == other || !g_str_equal(table->path, other->path) ||
        table->n_columns != other->n_columns || table->n_rows == 0 || other->n_rows == 0)
        return NULL;
    for (guint i = 0; i < table->n_columns; i++) {
        g_autofree char *own = tutti_column_dup_text(&table->columns[i], 0);
        g_autofree char *others = tutti_column_dup_text(&other->columns[i], 0);

        if (*own != '\0' && !g_str_equal(own, others) &&
            tutti_column_could_name_models(&table->columns[i]))
            return g_steal_pointer(&own);
    }
    return NULL;
}
