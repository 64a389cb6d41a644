#include "engine/learners/dataset.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/memory.h"
#include "engine/table/label.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SECONDS_PER_DAY 86400.0
#define JULIAN_DAY_OF_1970 719163

/* An entry of `storage`. */
typedef struct {
    gpointer data;
    GDestroyNotify destroy;
} Kept;

static void
kept_free(gpointer data)
{
    Kept *kept = data;

    kept->destroy(kept->data);
    g_free(kept);
}

static gpointer
keep(TuttiDataset *self, gpointer data, GDestroyNotify destroy)
{
    g_ptr_array_add(self->storage, g_memdup2(&(Kept){data, destroy}, sizeof(Kept)));
    return data;
}

gpointer
tutti_dataset_keep(TuttiDataset *self, gpointer memory)
{
    return keep(self, memory, g_free);
}

TuttiDataset *
tutti_dataset_new_empty(gsize n_rows, guint n_features, TuttiTarget *target)
{
    TuttiDataset *self = g_atomic_rc_box_new0(TuttiDataset);

    self->n_rows = n_rows;
    self->n_features = n_features;
    self->features = g_new0(TuttiFeature, n_features);
    self->target = target != NULL ? tutti_target_ref(target) : NULL;
    self->storage = g_ptr_array_new_with_free_func(kept_free);
    return self;
}

static double
date_part(double seconds, TuttiDatePart part)
{
    double days = floor(seconds / SECONDS_PER_DAY);
    GDate date;

    if (part == TUTTI_DATE_DAYS || isnan(seconds))
        return seconds / SECONDS_PER_DAY;
    if (part == TUTTI_DATE_HOUR)
        return (seconds - days * SECONDS_PER_DAY) / 3600;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)CLAMP(days + JULIAN_DAY_OF_1970, 1, 4e6));
    return part == TUTTI_DATE_MONTH ? (int)g_date_get_month(&date) : (int)g_date_get_weekday(&date);
}

static const double *
keep_date_part(TuttiDataset *self, const TuttiColumn *column, TuttiDatePart part)
{
    double *numbers = tutti_dataset_keep(self, g_new(double, column->n_rows));

    for (gsize row = 0; row < column->n_rows; row++)
        numbers[row] = date_part(column->numbers[row], part);
    return numbers;
}

static gboolean
date_part_varies(const TuttiColumn *column, TuttiDatePart part)
{
    double first = NAN;

    for (gsize row = 0; row < column->n_rows; row++) {
        double value = date_part(column->numbers[row], part);

        if (isnan(first))
            first = value;
        else if (!isnan(value) && value != first)
            return TRUE;
    }
    return FALSE;
}

static char *
name_date_part(const char *column, TuttiDatePart part)
{
    /* Translators: these three name what is taken from a date column; %s is the column. */
    if (part == TUTTI_DATE_MONTH)
        return g_strdup_printf(_("%s (month)"), column);
    if (part == TUTTI_DATE_WEEKDAY)
        return g_strdup_printf(_("%s (weekday)"), column);
    return part == TUTTI_DATE_HOUR ? g_strdup_printf(_("%s (hour)"), column) : g_strdup(column);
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
        if (part == TUTTI_DATE_DAYS || date_part_varies(column, part))
            self->features[self->n_features++] = (TuttiFeature){
                .name = name_date_part(column->name, part),
                .numbers = keep_date_part(self, column, part),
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
    keep(self, tutti_table_ref(table), (GDestroyNotify)tutti_table_unref);
    self->n_features = 0;
    for (guint i = 0; i < table->n_columns; i++) {
        if (used[i])
            add_column(self, &table->columns[i]);
    }
    return self;
}

/* Finds a feature's levels by their spelling, else by their key. */
typedef struct {
    GHashTable *by_spelling, *by_key; /* To the level plus 1. */
} LevelIndex;

static LevelIndex
level_index_new(const TuttiFeature *feature)
{
    LevelIndex index = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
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
    g_hash_table_unref(index.by_spelling);
    g_hash_table_unref(index.by_key);

    if (n_unseen > 0)
        tutti_note(notes,
                   g_dngettext(GETTEXT_PACKAGE,
                               "%1$s row has a category in “%2$s” that the training data lacks; "
                               "it counts as missing.",
                               "%1$s rows have a category in “%2$s” that the training data lacks; "
                               "these count as missing.",
                               n_unseen),
                   tutti_format_count(n_unseen).text, column->name);
    return codes;
}

static double
parse_level(const char *text)
{
    char *end;
    double value = g_ascii_strtod(text, &end);

    return end != text && *end == '\0' && isfinite(value) ? value : NAN;
}

static gboolean
fail_mismatch(const TuttiFeature *feature, const TuttiTable *table, const TuttiColumn *column,
              gsize row, GError **error)
{
    g_autofree char *text = tutti_column_dup_text(column, row);

    return tutti_fail(error, TUTTI_ERROR_INPUT,
                      feature->date_part != TUTTI_DATE_NONE
                          ? _("“%1$s” holds dates in the training data, but line %2$s of %3$s has "
                              "“%4$s” there.")
                          : _("“%1$s” holds numbers in the training data, but line %2$s of %3$s "
                              "has “%4$s” there."),
                      column->name, tutti_format_count(tutti_table_line(table, row)).text,
                      table->name, text);
}

static gboolean
match_numbers(TuttiDataset *self, TuttiFeature *feature, const TuttiTable *table,
              const TuttiColumn *column, GError **error)
{
    gboolean is_date = feature->date_part != TUTTI_DATE_NONE;
    double *numbers;

    if (column->type == (is_date ? TUTTI_COLUMN_DATE : TUTTI_COLUMN_NUMBER)) {
        feature->numbers =
            is_date ? keep_date_part(self, column, feature->date_part) : column->numbers;
        return TRUE;
    }

    /* An empty column, or one of codes with leading zeros, has another type and still fits. */
    feature->numbers = numbers = tutti_dataset_keep(self, g_new(double, column->n_rows));
    for (gsize row = 0; row < column->n_rows; row++) {
        numbers[row] = NAN;
        if (tutti_column_is_missing(column, row))
            continue;
        if (!is_date && column->codes != NULL)
            numbers[row] = parse_level(column->levels[column->codes[row]]);
        if (isnan(numbers[row]))
            return fail_mismatch(feature, table, column, row, error);
    }
    return TRUE;
}

TuttiDataset *
tutti_dataset_new_like(const TuttiDataset *like, TuttiTable *table, TuttiTarget *target,
                       GPtrArray *notes, GError **error)
{
    g_autoptr(TuttiDataset) self = tutti_dataset_new_empty(table->n_rows, like->n_features, target);

    keep(self, tutti_table_ref(table), (GDestroyNotify)tutti_table_unref);
    keep(self, tutti_dataset_ref((TuttiDataset *)like), (GDestroyNotify)tutti_dataset_unref);
    for (guint i = 0; i < like->n_features; i++) {
        TuttiFeature *feature = &self->features[i];
        const char *name = like->features[i].column ?: like->features[i].name;
        int found = tutti_table_find(table, name);

        if (found < 0) {
            tutti_fail(error, TUTTI_ERROR_INPUT,
                       _("%1$s has no column “%2$s”, which the models learn from. Add it, or "
                         "switch that feature off."),
                       table->name, name);
            return NULL;
        }
        *feature = like->features[i];
        feature->name = g_strdup(feature->name);
        if (feature->codes != NULL)
            feature->codes = match_levels(self, feature, &table->columns[found], notes);
        else if (!match_numbers(self, feature, table, &table->columns[found], error))
            return NULL;
    }
    return g_steal_pointer(&self);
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
    g_ptr_array_unref(self->storage);
}

void
tutti_dataset_unref(TuttiDataset *self)
{
    g_atomic_rc_box_release_full(self, dataset_clear);
}
