/* Takes a schema's features from another file, such as a test file or new rows. */
#include "engine/data/dataset.h"

#include "engine/base/error.h"
#include "engine/base/note.h"
#include "engine/table/answers.h"
#include "engine/table/conform.h"
#include "engine/table/label.h"
#include "engine/table/twins.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Finds a feature's levels by their spelling, else by their key, else as yes or no. */
typedef struct {
    const TuttiFeature *feature;
    GHashTable *by_spelling, *by_key; /* To the level plus 1. */
} LevelIndex;

static LevelIndex
level_index_new(const TuttiFeature *feature)
{
    LevelIndex index = {feature, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};

    for (guint level = feature->n_levels; level > 0; level--) {
        const char *text = feature->levels[level - 1];

        g_hash_table_insert(index.by_spelling, g_strdup(text), GUINT_TO_POINTER(level));
        g_hash_table_insert(index.by_key, tutti_label_key(text), GUINT_TO_POINTER(level));
    }
    return index;
}

static gint32
level_index_find(LevelIndex *self, const char *text)
{
    gpointer found;

    if (!g_hash_table_lookup_extended(self->by_spelling, text, NULL, &found)) {
        g_autofree char *key = tutti_label_key(text);

        found = g_hash_table_lookup(self->by_key, key);
        if (found == NULL)
            found = GINT_TO_POINTER(
                tutti_answer_find(self->feature->levels, self->feature->n_levels, text) + 1);
        g_hash_table_insert(self->by_spelling, g_strdup(text), found);
    }
    return GPOINTER_TO_INT(found) - 1;
}

/* The column may have been read as numbers, where the training file also had words in it. */
static const gint32 *
match_levels(TuttiDataset *self, const TuttiFeature *feature, const TuttiColumn *column,
             GPtrArray *notes)
{
    gint32 *codes = tutti_dataset_keep(self, g_new(gint32, column->n_rows));
    g_autofree gint32 *of_level = g_new(gint32, column->n_levels);
    g_autoptr(GString) text = g_string_new(NULL);
    LevelIndex index = level_index_new(feature);
    gsize n_unseen = 0;

    for (guint level = 0; level < column->n_levels; level++)
        of_level[level] = level_index_find(&index, column->levels[level]);
    for (gsize row = 0; row < column->n_rows; row++) {
        codes[row] = -1;
        if (tutti_column_is_missing(column, row))
            continue;
        if (column->codes != NULL) {
            codes[row] = of_level[column->codes[row]];
        } else {
            tutti_column_append_text(column, row, g_string_truncate(text, 0));
            codes[row] = level_index_find(&index, text->str);
        }
        n_unseen += codes[row] < 0;
    }
    /* The training file may have shown that NA is North America, or that 3+ is no stray. */
    for (guint i = 0; column->hidden_cells != NULL && i < column->hidden_cells->len; i++) {
        TuttiHiddenCell cell = g_array_index(column->hidden_cells, TuttiHiddenCell, i);

        codes[cell.row] = GPOINTER_TO_INT(g_hash_table_lookup(
                              index.by_spelling, column->hidden_words->pdata[cell.word])) -
                          1;
    }
    g_hash_table_unref(index.by_spelling);
    g_hash_table_unref(index.by_key);

    if (n_unseen > 0)
        tutti_note(notes, "unseen-categories", tutti_arg_count(n_unseen),
                   tutti_arg_text(column->name), NULL);
    return codes;
}

static double *
read_answers(const TuttiColumn *column)
{
    double *numbers = g_new(double, column->n_rows);
    int first = tutti_answer_read(column->levels[0]);

    for (gsize row = 0; row < column->n_rows; row++)
        numbers[row] = column->codes[row] < 0 ? NAN : (double)(first ^ column->codes[row]);
    return numbers;
}

static gboolean
match_numbers(TuttiDataset *self, TuttiFeature *feature, const TuttiFeatureSchema *wanted,
              const TuttiColumn *column, GPtrArray *notes, GError **error)
{
    gboolean is_date = feature->date_part != TUTTI_DATE_NONE;
    g_autofree double *own = NULL;
    TuttiColumn read = *column;

    if (wanted->is_binary &&
        tutti_are_answers((const char *const *)column->levels, column->n_levels))
        own = read_answers(column);
    else if (!tutti_column_conform(column, self->table,
                                   is_date ? TUTTI_COLUMN_DATE : TUTTI_COLUMN_NUMBER,
                                   &wanted->notation, &own, notes, error))
        return FALSE;
    if (own != NULL)
        read.numbers = own;
    feature->numbers = read.numbers;
    if (is_date)
        feature->numbers =
            tutti_dataset_keep(self, tutti_date_part_take(&read, feature->date_part));
    else if (own != NULL)
        tutti_dataset_keep(self, g_steal_pointer(&own));
    return TRUE;
}

TuttiDataset *
tutti_dataset_new_matched(TuttiSchema *schema, TuttiTable *table, TuttiTarget *target,
                          GPtrArray *notes, GError **error)
{
    g_autoptr(TuttiDataset) self =
        tutti_dataset_new_empty(table->n_rows, schema->n_features, target);
    g_autofree int *twins = NULL;

    table = self->table = schema->deriver != NULL
                              ? schema->deriver->derive(schema->deriver, table, notes, error)
                              : tutti_table_ref(table);
    if (table == NULL)
        return NULL;
    twins = tutti_find_named_twins((const char *const *)schema->columns, table);
    self->schema = tutti_schema_ref(schema);
    for (guint i = 0; i < schema->n_features; i++) {
        const TuttiFeatureSchema *wanted = &schema->features[i];
        const char *name = schema->columns[wanted->column];
        TuttiFeature *feature = &self->features[i];
        int found = twins[wanted->column];

        if (found < 0) {
            tutti_fail(error, TUTTI_ERROR_INPUT,
                       _("%1$s has no column “%2$s”, which the models learn from. Add it, or "
                         "switch that feature off."),
                       table->name, name);
            return NULL;
        }
        *feature = (TuttiFeature){.name = tutti_date_part_dup_name(name, wanted->date_part),
                                  .n_levels = wanted->n_levels,
                                  .levels = (const char *const *)wanted->levels,
                                  .column = name,
                                  .date_part = wanted->date_part};
        if (wanted->is_category)
            feature->codes = match_levels(self, feature, &table->columns[found], notes);
        else if (!match_numbers(self, feature, wanted, &table->columns[found], notes, error))
            return NULL;
    }
    return g_steal_pointer(&self);
}

static const gint32 *
recode(TuttiDataset *self, const TuttiFeature *to, const TuttiFeature *from)
{
    gint32 *codes = tutti_dataset_keep(self, g_new(gint32, self->n_rows));
    g_autofree gint32 *of_level = g_new(gint32, from->n_levels);
    LevelIndex index = level_index_new(to);

    for (guint level = 0; level < from->n_levels; level++)
        of_level[level] = level_index_find(&index, from->levels[level]);
    for (gsize row = 0; row < self->n_rows; row++)
        codes[row] = from->codes[row] >= 0 ? of_level[from->codes[row]] : -1;
    g_hash_table_unref(index.by_spelling);
    g_hash_table_unref(index.by_key);
    return codes;
}

TuttiDataset *
tutti_dataset_new_part(const TuttiDataset *self, const TuttiSchema *whole, TuttiSchema *part)
{
    TuttiDataset *own = tutti_dataset_new_empty(self->n_rows, part->n_features, self->target);

    own->table = self->table != NULL ? tutti_table_ref(self->table) : NULL;
    own->schema = tutti_schema_ref(part);
    for (guint i = 0, place = 0; i < part->n_features; i++) {
        TuttiFeature *feature = &own->features[i];

        place = tutti_schema_find_feature(whole, part, i, place);
        *feature = self->features[place];
        feature->name = g_strdup(feature->name);
        feature->n_levels = part->features[i].n_levels;
        feature->levels = (const char *const *)part->features[i].levels;
        if (part->features[i].is_category &&
            !g_strv_equal(feature->levels, (const char *const *)whole->features[place].levels))
            feature->codes = recode(own, feature, &self->features[place]);
    }
    return own;
}

static void
note_new_classes(const TuttiTarget *self, const TuttiTarget *training, GPtrArray *notes)
{
    g_autofree guint8 *is_trained = g_new0(guint8, self->n_classes + 1);
    gsize count = 0;
    int example = 0;

    for (gsize row = 0; row < training->n_rows; row++)
        if (training->classes[row] >= 0)
            is_trained[training->classes[row]] = TRUE;
    for (gsize row = 0; row < self->n_rows; row++)
        if (self->classes[row] >= 0 && !is_trained[self->classes[row]] && count++ == 0)
            example = self->classes[row];
    if (count > 0)
        tutti_note(notes, "unseen-classes", tutti_arg_count(count),
                   tutti_arg_text(self->class_names[example]), NULL);
}

gboolean
tutti_target_match(TuttiTarget *self, const TuttiTable *table, const TuttiColumn *column,
                   const TuttiTarget *training, const TuttiColumn *first, GPtrArray *notes,
                   GError **error)
{
    g_autofree double *values = NULL;

    if (first->type == TUTTI_COLUMN_NUMBER && column->type == TUTTI_COLUMN_NUMBER &&
        !tutti_column_conform(column, table, first->type, &first->notation, &values, notes, error))
        return FALSE;
    for (gsize row = 0; values != NULL && row < self->n_rows; row++) {
        self->n_known -= tutti_target_is_known(self, row);
        if (self->values != NULL)
            self->values[row] = values[row];
        else if (isnan(values[row]))
            self->classes[row] = -1;
        self->n_known += tutti_target_is_known(self, row);
    }
    if (self->n_classes > 0 && self->n_classes == training->n_classes)
        note_new_classes(self, training, notes);
    return TRUE;
}
