#include "engine/import/boosters/features.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/import/boosters/pandas.h"
#include "engine/metrics/sort.h"
#include "engine/table/answers.h"
#include "engine/table/label.h"
#include "engine/table/levels.h"

#include <glib/gi18n-lib.h>

#define MOST_CODES 100000

static const TuttiColumn *
column_of(const TuttiFeatureMap *self, guint feature)
{
    return &self->table->columns[self->columns[feature]];
}

gboolean
tutti_feature_map_init(TuttiFeatureMap *self, const TuttiBooster *booster, const TuttiTable *table,
                       const int *columns, GError **error)
{
    *self =
        (TuttiFeatureMap){booster, table, g_memdup2(columns, booster->n_features * sizeof *columns),
                          tutti_booster_find_levels(booster, table, columns, error),
                          g_new0(TuttiFeatureReading, booster->n_features)};
    for (guint i = 0; self->names != NULL && i < booster->n_features; i++) {
        if (self->names[i] != NULL)
            self->readings[i] = TUTTI_READ_NAMES;
        else if (booster->features[i].flags & TUTTI_SPLIT_ON_CODES)
            self->readings[i] = column_of(self, i)->type == TUTTI_COLUMN_NUMBER
                                    ? TUTTI_READ_CODES
                                    : TUTTI_READ_SORTED_ORDER;
    }
    return self->names != NULL;
}

static gboolean
hides_numbers(const TuttiColumn *column)
{
    for (guint i = 0; column->hidden_cells != NULL && i < column->hidden_cells->len; i++)
        if (!isnan(tutti_column_hidden_number(column, i)))
            return TRUE;
    return FALSE;
}

TuttiFeatureReading
tutti_feature_map_other_reading(const TuttiFeatureMap *self, guint feature)
{
    TuttiFeatureReading reading = self->readings[feature];

    if (!self->booster->features[feature].is_used)
        return reading;
    /* Before release 3.1, XGBoost kept nothing of a pandas category but its codes. */
    if (reading == TUTTI_READ_CODES && self->booster->objective->library == TUTTI_LIBRARY_XGBOOST)
        return TUTTI_READ_SORTED_ORDER;
    return reading == TUTTI_READ_NUMBERS && hides_numbers(column_of(self, feature))
               ? TUTTI_READ_GAPS
               : reading;
}

/* Of doubles: those that the feature's splits list. */
static GArray *
list_split_codes(const TuttiBooster *booster, guint feature)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GArray *listed = g_array_new(FALSE, FALSE, sizeof(double));

    for (guint i = 0; i < booster->nodes->len; i++) {
        const TuttiBoosterNode *node = &g_array_index(booster->nodes, TuttiBoosterNode, i);
        const guint32 *codes;
        guint n_codes;

        if (node->left < 0 || node->feature != feature || !(node->flags & TUTTI_SPLIT_ON_CODES))
            continue;
        codes = tutti_booster_codes_of(booster, node, &n_codes);
        for (guint k = 0; k < n_codes; k++)
            if (g_hash_table_add(seen, GUINT_TO_POINTER(codes[k])))
                g_array_append_vals(listed, &(double){codes[k]}, 1);
    }
    g_array_sort(listed, tutti_compare_doubles);
    return listed;
}

/* The column's own values are levels too, since one that no split lists is not missing. */
static double *
read_codes(TuttiFeatureSchema *feature, GArray *values, const TuttiColumn *column)
{
    g_autoptr(GArray) own = tutti_column_distinct_numbers(column, MOST_CODES);
    double *codes;

    g_array_append_vals(values, own->data, own->len);
    g_array_sort(values, tutti_compare_doubles);
    codes = g_new(double, values->len + 1);
    feature->levels = g_new0(char *, values->len + 1);
    for (guint i = 0; i < values->len; i++) {
        double value = g_array_index(values, double, i);

        if (i > 0 && value == g_array_index(values, double, i - 1))
            continue;
        feature->levels[feature->n_levels] = g_strdup(tutti_format_exact(value).text);
        codes[feature->n_levels++] = trunc(value);
    }
    return codes;
}

static int
compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* As pandas sorts them. */
static char **
dup_sorted_levels(const TuttiColumn *column)
{
    g_autoptr(TuttiLevels) levels = tutti_column_levels(column, G_MAXUINT);
    char **names = g_strdupv(levels->labels);

    if (column->numbers == NULL)
        qsort(names, levels->n_levels, sizeof *names, compare_texts);
    return names;
}

static gboolean
read_category(TuttiFeatureMap *self, guint index, TuttiFeatureSchema *feature, GError **error)
{
    const TuttiColumn *column = column_of(self, index);
    TuttiFeatureReading reading = self->readings[index];
    g_autoptr(GArray) listed = reading != TUTTI_READ_NAMES ? list_split_codes(self->booster, index)
                                                           : g_array_new(FALSE, FALSE, 1);
    double *codes;

    feature->is_category = TRUE;
    if (reading == TUTTI_READ_CODES) {
        g_ptr_array_add(self->codes, read_codes(feature, listed, column));
        return TRUE;
    }
    feature->levels =
        reading == TUTTI_READ_NAMES ? g_strdupv(self->names[index]) : dup_sorted_levels(column);
    feature->n_levels = g_strv_length(feature->levels);
    codes = g_new(double, feature->n_levels + 1);
    for (guint level = 0; level < feature->n_levels; level++)
        codes[level] = level;
    g_ptr_array_add(self->codes, codes);
    return listed->len == 0 || g_array_index(listed, double, listed->len - 1) < feature->n_levels ||
           tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("It does not name the categories of “%s”, and knows more of them than this "
                        "data has. Open data that has them all, or put the codes that it was "
                        "trained on in that column."),
                      column->name);
}

/* A library reads −999 as the number that it is. */
static void
keep_codes_as_values(TuttiNotation *notation)
{
    char **kept = notation->missing_words;

    for (char **word = kept; word != NULL && *word != NULL; word++) {
        if (isnan(tutti_label_number(*word)))
            *kept++ = *word;
        else
            g_free(*word);
    }
    if (kept != NULL)
        *kept = NULL;
    notation->min = -G_MAXDOUBLE;
    notation->max = G_MAXDOUBLE;
}

static gboolean
read_number(TuttiFeatureMap *self, guint index, TuttiFeatureSchema *feature, GError **error)
{
    const TuttiColumn *column = column_of(self, index);

    g_ptr_array_add(self->codes, NULL);
    feature->notation = tutti_notation_copy(&column->notation);
    if (self->readings[index] == TUTTI_READ_NUMBERS && hides_numbers(column))
        keep_codes_as_values(&feature->notation);
    feature->is_binary =
        column->numbers != NULL
            ? column->notation.min == 0 && column->notation.max == 1
            : tutti_are_answers((const char *const *)column->levels, column->n_levels);
    return column->type == TUTTI_COLUMN_NUMBER || feature->is_binary ||
           column->n_missing == column->n_rows ||
           tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("It takes “%s” as numbers, which that column does not hold. Open the data "
                        "as it was encoded for training."),
                      column->name);
}

static int
compare_columns(gconstpointer a, gconstpointer b, gpointer columns)
{
    return ((const int *)columns)[*(const guint *)a] - ((const int *)columns)[*(const guint *)b];
}

static void
clear_built(TuttiFeatureMap *self)
{
    g_clear_pointer(&self->schema, tutti_schema_unref);
    g_clear_pointer(&self->features, g_free);
    g_clear_pointer(&self->codes, g_ptr_array_unref);
}

gboolean
tutti_feature_map_build(TuttiFeatureMap *self, char **class_names, GError **error)
{
    char **names = g_new0(char *, self->table->n_columns + 1);
    guint n_used = 0;

    clear_built(self);
    self->features = g_new(guint, self->booster->n_features);
    for (guint i = 0; i < self->booster->n_features; i++)
        if (self->booster->features[i].is_used)
            self->features[n_used++] = i;
    g_qsort_with_data(self->features, (int)n_used, sizeof(guint), compare_columns, self->columns);
    for (guint i = 0; i < self->table->n_columns; i++)
        names[i] = g_strdup(self->table->columns[i].name);
    self->schema = tutti_schema_new(names, n_used, g_strdupv(class_names));
    self->codes = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < n_used; i++) {
        guint index = self->features[i];
        TuttiFeatureSchema *feature = &self->schema->features[i];

        feature->column = self->columns[index];
        if (self->readings[index] <= TUTTI_READ_GAPS ? !read_number(self, index, feature, error)
                                                     : !read_category(self, index, feature, error))
            return FALSE;
    }
    return TRUE;
}

void
tutti_feature_map_clear(TuttiFeatureMap *self)
{
    clear_built(self);
    g_free(self->columns);
    g_free(self->names);
    g_free(self->readings);
    *self = (TuttiFeatureMap){0};
}
