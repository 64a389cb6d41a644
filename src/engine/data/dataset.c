#include "engine/data/dataset.h"

#include "engine/base/memory.h"

gpointer
tutti_dataset_keep(TuttiDataset *self, gpointer memory)
{
    g_ptr_array_add(self->storage, memory);
    return memory;
}

TuttiDataset *
tutti_dataset_new_empty(gsize n_rows, guint n_features, TuttiTarget *target)
{
    TuttiDataset *self = g_atomic_rc_box_new0(TuttiDataset);

    self->n_rows = n_rows;
    self->n_features = n_features;
    self->features = g_new0(TuttiFeature, n_features);
    self->target = target != NULL ? tutti_target_ref(target) : NULL;
    self->storage = g_ptr_array_new_with_free_func(g_free);
    return self;
}

static void
add_column(TuttiDataset *self, const TuttiColumn *column)
{
    if (column->type != TUTTI_COLUMN_DATE) {
        gboolean numeric = column->type == TUTTI_COLUMN_NUMBER;

        self->features[self->n_features++] = (TuttiFeature){
            .name = g_strdup(column->name),
            .numbers = numeric ? column->numbers : NULL,
            .codes = numeric ? NULL : column->codes,
            .n_levels = numeric ? 0 : column->n_levels,
            .levels = numeric ? NULL : (const char *const *)column->levels,
            .column = column->name,
        };
        return;
    }
    for (TuttiDatePart part = TUTTI_DATE_DAYS; part <= TUTTI_DATE_HOUR; part++) {
        if (part == TUTTI_DATE_DAYS || tutti_date_part_varies(column, part))
            self->features[self->n_features++] = (TuttiFeature){
                .name = tutti_date_part_dup_name(column->name, part),
                .numbers = tutti_dataset_keep(self, tutti_date_part_take(column, part)),
                .column = column->name,
                .date_part = part,
            };
    }
}

TuttiDataset *
tutti_dataset_new(TuttiTable *table, const gboolean *used, TuttiTarget *target, GError **error)
{
    guint n_used = 0, n_date_parts = 0;
    TuttiDataset *self;

    for (guint i = 0; i < table->n_columns; i++) {
        n_used += used[i] != FALSE;
        if (used[i] && table->columns[i].type == TUTTI_COLUMN_DATE)
            n_date_parts += TUTTI_DATE_HOUR;
    }
    if (!tutti_memory_check((double)n_date_parts * table->n_rows * sizeof(double), error))
        return NULL;

    self = tutti_dataset_new_empty(table->n_rows, n_used + n_date_parts, target);
    self->table = tutti_table_ref(table);
    self->n_features = 0;
    for (guint i = 0; i < table->n_columns; i++) {
        if (used[i])
            add_column(self, &table->columns[i]);
    }
    return self;
}

static gboolean
holds_zeros_and_ones(const double *numbers, gsize n_rows)
{
    for (gsize row = 0; row < n_rows; row++)
        if (!isnan(numbers[row]) && numbers[row] != 0 && numbers[row] != 1)
            return FALSE;
    return TRUE;
}

static char **
dup_names(const char *const *names, guint n_names)
{
    char **copy = g_new0(char *, n_names + 1);

    for (guint i = 0; i < n_names; i++)
        copy[i] = g_strdup(names != NULL ? names[i] : "");
    return copy;
}

TuttiSchema *
tutti_dataset_dup_schema(const TuttiDataset *self)
{
    const TuttiTable *table = self->table;
    guint n_columns = table != NULL ? table->n_columns : self->n_features, column = 0;
    TuttiSchema *schema =
        tutti_schema_new(g_new0(char *, n_columns + 1), self->n_features,
                         self->target != NULL ? g_strdupv(self->target->class_names) : NULL);

    for (guint i = 0; i < n_columns; i++)
        schema->columns[i] = g_strdup(table != NULL ? table->columns[i].name : "");
    for (guint i = 0; i < self->n_features; i++) {
        const TuttiFeature *feature = &self->features[i];
        gboolean is_category = feature->numbers == NULL;

        /* The features are in the order of their columns. */
        while (table != NULL && table->columns[column].name != feature->column)
            column++;
        schema->features[i] = (TuttiFeatureSchema){
            .column = table != NULL ? column : i,
            .date_part = feature->date_part,
            .is_category = is_category,
            .is_binary = !is_category && holds_zeros_and_ones(feature->numbers, self->n_rows),
            .n_levels = feature->n_levels,
            .levels = is_category ? dup_names(feature->levels, feature->n_levels) : NULL,
        };
        if (table != NULL && !is_category)
            schema->features[i].notation = tutti_notation_copy(&table->columns[column].notation);
    }
    return schema;
}

TuttiDataset *
tutti_dataset_ref(TuttiDataset *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
dataset_clear(gpointer data)
{
    TuttiDataset *self = data;

    for (guint i = 0; i < self->n_features; i++)
        g_free(self->features[i].name);
    g_free(self->features);
    g_clear_pointer(&self->target, tutti_target_unref);
    g_clear_pointer(&self->table, tutti_table_unref);
    g_clear_pointer(&self->schema, tutti_schema_unref);
    g_ptr_array_unref(self->storage);
}

void
tutti_dataset_unref(TuttiDataset *self)
{
    g_atomic_rc_box_release_full(self, dataset_clear);
}
