#include "engine/import/boosters/columns.h"

#include "engine/import/roles/guess.h"
#include "engine/import/roles/target-column.h"
#include "engine/table/twins.h"

/* What people leave out before training. */
enum {
    WITHOUT_IDS = 1,
    WITHOUT_WORDS = 2,
    N_OMISSIONS = 4,
};

const char *
tutti_model_file_feature_name(const TuttiModelFile *self, guint feature)
{
    return self->columns != NULL ? self->columns[feature] : self->booster->features[feature].name;
}

static gboolean
is_stand_in(const char *name, guint feature)
{
    g_autofree char *number = g_strdup_printf("%u", feature);
    gsize skipped = g_str_has_prefix(name, "Column_") ? strlen("Column_") : name[0] == 'f';

    return g_str_equal(name + skipped, number);
}

int *
tutti_model_file_find_columns(const TuttiModelFile *self, const TuttiTable *table)
{
    guint n_features = self->booster->n_features;
    g_autofree const char **names = g_new0(const char *, n_features + 1);
    g_autofree int *columns = NULL;
    gboolean are_stand_ins = self->columns == NULL, are_found = TRUE;

    if (self->columns != NULL ? g_strv_length(self->columns) != n_features
                              : self->booster->features[0].name == NULL)
        return NULL;
    for (guint i = 0; i < n_features; i++)
        names[i] = tutti_model_file_feature_name(self, i);
    columns = tutti_find_named_twins(names, table);
    for (guint i = 0; i < n_features; i++) {
        are_stand_ins &= is_stand_in(names[i], i);
        are_found &= columns[i] >= 0;
    }
    return are_stand_ins && !are_found ? NULL : g_steal_pointer(&columns);
}

static gboolean
is_id(const TuttiTable *table, int id, int column)
{
    return column == id || tutti_column_is_index(table, column) ||
           table->columns[column].type == TUTTI_COLUMN_TEXT;
}

GPtrArray *
tutti_table_list_feature_sets(const TuttiTable *table, int target_column)
{
    GPtrArray *sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    int id = tutti_guess_id(table, NULL);

    for (guint omitted = 0; omitted < N_OMISSIONS; omitted++) {
        GArray *set = g_array_new(FALSE, FALSE, sizeof(int));

        for (int i = 0; i < (int)table->n_columns; i++)
            if (i != target_column && !(omitted & WITHOUT_IDS && is_id(table, id, i)) &&
                !(omitted & WITHOUT_WORDS && table->columns[i].type != TUTTI_COLUMN_NUMBER))
                g_array_append_val(set, i);
        g_ptr_array_add(sets, set);
    }
    return sets;
}

int
tutti_model_files_guess_target(const GPtrArray *files, const TuttiTable *table)
{
    g_autofree gboolean *is_feature = g_new0(gboolean, table->n_columns);

    for (guint i = 0; i < files->len; i++) {
        const TuttiModelFile *file = files->pdata[i];
        g_autofree int *columns = tutti_model_file_find_columns(file, table);

        for (guint k = 0; columns != NULL && k < file->booster->n_features; k++)
            if (columns[k] >= 0)
                is_feature[columns[k]] = TRUE;
    }
    return tutti_guess_target(table, is_feature);
}
