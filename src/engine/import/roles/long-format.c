#include "engine/import/roles/long-format.h"

#include "engine/base/limits.h"
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/import/roles/guess.h"
#include "engine/import/roles/packed.h"
#include "engine/import/roles/readings.h"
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
    tutti_roles_edit_reading(roles)->conversion = tutti_roles_get_reading(whole->roles)->conversion;
    return roles;
}

/* For the first few rows of `second`, the row of `first` with the same id, or G_MAXUINT32. */
static void
match_first_rows(const TuttiColumn *first, const TuttiColumn *second, guint32 *rows, guint n_rows)
{
    for (guint i = 0; i < n_rows; i++) {
        g_autofree char *id = tutti_column_dup_text(second, i);
        gint32 level = 0;

        while (level < (gint32)first->n_levels && !g_str_equal(first->levels[level], id))
            level++;
        rows[i] = G_MAXUINT32;
        for (guint32 row = 0; rows[i] == G_MAXUINT32 && row < first->n_rows; row++)
            if (first->numbers != NULL ? first->numbers[row] == second->numbers[i]
                                       : first->codes[row] == level)
                rows[i] = row;
    }
}

/* Whether two parts predict the same rows. A feature can be called `model` too, and under a name
 * that says nothing it takes the same truth on enough rows to show that it is none. */
static gboolean
repeats_rows(const TuttiOutputs *first, const TuttiTable *second, gboolean is_named)
{
    g_autoptr(TuttiMapping) mapping = tutti_mapping_new(first, &(TuttiMappingContext){0});
    const TuttiColumn *columns = first->table->columns;
    gboolean by_id = mapping->id >= 0 && tutti_column_is_unique(&columns[mapping->id]);
    guint32 rows[2 * TUTTI_FEW_ROWS];
    gsize n_rows = by_id ? MIN(second->n_rows, G_N_ELEMENTS(rows)) : second->n_rows;
    TuttiSketch own, other;

    if (by_id)
        match_first_rows(&columns[mapping->id], &second->columns[mapping->id], rows, n_rows);
    if (by_id ? rows[0] == G_MAXUINT32 : first->table->n_rows != n_rows || n_rows < 2)
        return FALSE;
    if (is_named && (by_id || mapping->truth < 0))
        return by_id || tutti_mapping_find_kind(mapping, TUTTI_NAME_UNKNOWN) < 0;
    if (mapping->truth < 0)
        return FALSE;
    own = tutti_sketch_rows(&columns[mapping->truth], by_id ? rows : NULL, n_rows);
    other = tutti_sketch_rows(&second->columns[mapping->truth], NULL, n_rows);
    return tutti_sketch_copies(&own, &other) &&
           (is_named || (own.n_present >= TUTTI_FEW_ROWS && own.n_distinct > 1 &&
                         (by_id || !own.whole || own.n_present >= 3 * TUTTI_FEW_ROWS)));
}

static gboolean
is_named_for_models(const TuttiColumn *column)
{
    return tutti_name_hints(column->name, TUTTI_HINT_NAMES_MODELS);
}

/* Whether a column of words with no telling name has as many rows of each. */
static gboolean
is_balanced(const TuttiColumn *column)
{
    gsize counts[TUTTI_MAX_MEMBERS] = {0};
    TuttiNameKind kind;

    if (column->n_levels < 2 || column->n_levels > TUTTI_MAX_MEMBERS || column->n_missing > 0 ||
        column->n_rows % column->n_levels != 0)
        return FALSE;
    kind = tutti_name_kind(column);
    for (gsize row = 0; row < column->n_rows; row++)
        if (++counts[column->codes[row]] > column->n_rows / column->n_levels)
            return FALSE;
    return kind == TUTTI_NAME_UNKNOWN || kind == TUTTI_NAME_MODEL;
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

        if (i == 1 &&
            !repeats_rows(parts->pdata[0], part, is_named_for_models(&table->columns[models]))) {
            g_ptr_array_set_size(parts, 0);
            break;
        }
        tutti_note(part->notes, "long-table", tutti_arg_text(table->columns[models].name), NULL);
        g_ptr_array_add(parts, tutti_outputs_new(part, roles));
    }
    return tutti_run_check(run, error);
}

/* Leaves `parts` empty where the file is fine as it is. */
static gboolean
split(const TuttiOutputs *file, GPtrArray *parts, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiTable) unpacked = tutti_outputs_unpack(file);
    g_autoptr(TuttiOutputs) whole =
        tutti_outputs_new(unpacked != NULL ? unpacked : file->table, file->roles);
    guint n_columns = whole->table->n_columns;

    for (guint i = 0; parts->len == 0 && i < 2 * n_columns; i++) {
        guint index = i < n_columns ? i : i - n_columns;
        const TuttiColumn *column = &whole->table->columns[index];
        const TuttiColumnRole *chosen = g_hash_table_lookup(whole->roles, column->name);

        if ((chosen == NULL || chosen->role == TUTTI_ROLE_IGNORED) &&
            (i < n_columns ? is_named_for_models(column) : is_balanced(column)) &&
            !split_by(whole, index, parts, run, error))
            return FALSE;
    }
    if (parts->len == 0 && unpacked != NULL)
        g_ptr_array_add(parts, g_steal_pointer(&whole));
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
        g_strcmp0(table->dialect.sheet, other->dialect.sheet) != 0 ||
        table->n_columns != other->n_columns || table->n_rows == 0 || other->n_rows == 0)
        return NULL;
    for (guint i = 0; i < 2 * table->n_columns; i++) {
        guint index = i < table->n_columns ? i : i - table->n_columns;
        const TuttiColumn *column = &table->columns[index];
        g_autofree char *own = tutti_column_dup_text(column, 0);
        g_autofree char *others = tutti_column_dup_text(&other->columns[index], 0);

        if (*own != '\0' && !g_str_equal(own, others) &&
            (i < table->n_columns ? is_named_for_models(column) : column->n_levels == 1))
            return g_steal_pointer(&own);
    }
    return NULL;
}
