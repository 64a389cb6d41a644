#include "engine/table/levels.h"

#include <math.h>

typedef struct {
    double value;
    guint32 first_row, code;
} Distinct;

/* g_double_hash() drops the fraction, which would put all probabilities in one bucket. */
static guint
hash_number(gconstpointer key)
{
    double value = *(const double *)key + 0.0;
    guint64 bits;

    memcpy(&bits, &value, sizeof bits);
    return (guint)(((bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15U) >> 32);
}

static int
compare_distinct(gconstpointer a, gconstpointer b)
{
    double left = ((const Distinct *)a)->value, right = ((const Distinct *)b)->value;

    return (left > right) - (left < right);
}

/* Codes the rows in order of first appearance. */
static GArray *
find_distinct(const TuttiColumn *column, guint max_levels, gint32 *codes)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_number, g_double_equal);
    g_autoptr(GArray) distinct = g_array_new(FALSE, FALSE, sizeof(Distinct));

    for (gsize row = 0; row < column->n_rows; row++) {
        double *value = &column->numbers[row];
        const double *first;

        if (isnan(*value)) {
            codes[row] = -1;
        } else if ((first = g_hash_table_lookup(seen, value)) != NULL) {
            codes[row] = codes[first - column->numbers];
        } else if (distinct->len < max_levels) {
            codes[row] = (gint32)distinct->len;
            g_array_append_vals(distinct, &(Distinct){*value, row, distinct->len}, 1);
            g_hash_table_add(seen, value);
        } else {
            return NULL;
        }
    }
    return g_steal_pointer(&distinct);
}

static gboolean
label_numbers(TuttiLevels *self, const TuttiColumn *column, guint max_levels)
{
    g_autoptr(GArray) distinct = NULL;
    g_autofree gint32 *ranks = NULL;

    self->codes = g_new(gint32, column->n_rows);
    distinct = find_distinct(column, max_levels, self->codes);
    if (distinct == NULL)
        return FALSE;
    g_array_sort(distinct, compare_distinct);
    self->n_levels = distinct->len;
    self->labels = g_new0(char *, distinct->len + 1);
    ranks = g_new(gint32, distinct->len + 1);
    for (guint i = 0; i < distinct->len; i++) {
        const Distinct *level = &g_array_index(distinct, Distinct, i);
        g_autofree char *label = tutti_column_dup_text(column, level->first_row);

        /* The copy sheds the spare room of the string that the text was built in. */
        self->labels[i] = g_strdup(label);
        ranks[level->code] = (gint32)i;
    }
    for (gsize row = 0; row < column->n_rows; row++)
        if (self->codes[row] >= 0)
            self->codes[row] = ranks[self->codes[row]];
    return TRUE;
}

TuttiLevels *
tutti_column_levels(const TuttiColumn *column, guint max_levels)
{
    g_autoptr(TuttiLevels) self = g_new0(TuttiLevels, 1);

    if (column->numbers != NULL) {
        if (!label_numbers(self, column, max_levels))
            return NULL;
    } else if (column->n_levels <= max_levels) {
        self->n_levels = column->n_levels;
        self->labels = g_strdupv(column->levels);
        self->codes = g_memdup2(column->codes, column->n_rows * sizeof(gint32));
    } else {
        return NULL;
    }
    self->counts = g_new0(gsize, self->n_levels + 1);
    for (gsize row = 0; row < column->n_rows; row++)
        if (self->codes[row] >= 0)
            self->counts[self->codes[row]]++;
    return g_steal_pointer(&self);
}

void
tutti_levels_free(TuttiLevels *self)
{
    g_strfreev(self->labels);
    g_free(self->counts);
    g_free(self->codes);
    g_free(self);
}

GArray *
tutti_column_distinct_numbers(const TuttiColumn *column, guint limit)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(double));

    for (gsize row = 0; row < column->n_rows && found->len <= limit; row++) {
        double value = column->numbers[row] + 0.0; /* The sum turns −0 into 0. */
        guint place = tutti_lower_bound((double *)found->data, found->len, value);

        if (!isnan(value) && (place == found->len || g_array_index(found, double, place) != value))
            g_array_insert_val(found, place, value);
    }
    return found;
}
