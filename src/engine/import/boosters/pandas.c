/* LightGBM lists the categories of each pandas category, in order, but not whose they are. Its own
 * categorical features are no guide: an ordered category is not among them, and a column of whole
 * numbers may be. So the lists are aligned with the features whose values they hold. */
#include "engine/import/boosters/pandas.h"

#include "engine/base/memory.h"
#include "engine/table/answers.h"
#include "engine/table/label.h"

#define SAMPLED_CELLS 16

/* How each sign counts towards a list being a feature's. */
#define FOR_ITS_VALUES 8
#define FOR_SPLITS_ON_CODES 2
#define FOR_BEING_UNUSED 1
#define FOR_STARTING_AT_0 0.5
#define FOR_CODES_OUT_OF_RANGE (-100)

/* True may be written 1. */
static char *
dup_key(const char *text)
{
    int answer = tutti_answer_read(text);

    return tutti_label_key(answer < 0 ? text : answer == 1 ? "1" : "0");
}

static GPtrArray *
sample_keys(const TuttiColumn *column)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);

    for (gsize row = 0; column != NULL && row < column->n_rows;
         row += column->n_rows / SAMPLED_CELLS + 1) {
        g_autofree char *text = tutti_column_dup_text(column, row);

        if (!tutti_column_is_missing(column, row))
            g_ptr_array_add(keys, dup_key(text));
    }
    return keys;
}

static double
weigh(const TuttiBoosterFeature *feature, const GPtrArray *keys, GHashTable *listed, guint n_listed)
{
    double n_found = 0;

    if (feature->low < 0 || feature->high >= n_listed)
        return FOR_CODES_OUT_OF_RANGE;
    for (guint i = 0; i < keys->len; i++)
        n_found += g_hash_table_contains(listed, keys->pdata[i]);
    return FOR_ITS_VALUES * (keys->len > 0 ? n_found / keys->len : 0.5) +
           (feature->flags & TUTTI_SPLIT_ON_CODES ? FOR_SPLITS_ON_CODES : 0) +
           (feature->is_used ? 0 : FOR_BEING_UNUSED) + (feature->low == 0 ? FOR_STARTING_AT_0 : 0);
}

char ***
tutti_booster_find_levels(const TuttiBooster *self, const TuttiTable *table, const int *columns,
                          GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    gsize n_lists = self->loose_levels->len, width = self->n_features - n_lists + 1;
    /* The best total for the lists so far, by how many features have been passed over. */
    g_autofree double *best = g_new0(double, width);
    g_autofree guint8 *is_taken = NULL;
    char ***levels;

    if (!tutti_memory_check((double)n_lists * width, error))
        return NULL;
    is_taken = g_new(guint8, n_lists * width + 1);
    for (guint i = 0; n_lists > 0 && i < self->n_features; i++)
        g_ptr_array_add(keys, sample_keys(columns[i] >= 0 ? &table->columns[columns[i]] : NULL));
    for (gsize list = 0; list < n_lists; list++) {
        g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        char **names = self->loose_levels->pdata[list];
        guint n_names = g_strv_length(names);

        for (guint i = 0; i < n_names; i++)
            g_hash_table_add(listed, dup_key(names[i]));
        for (gsize gap = 0; gap < width; gap++) {
            double total = best[gap] + weigh(&self->features[list + gap], keys->pdata[list + gap],
                                             listed, n_names);

            is_taken[list * width + gap] = gap == 0 || total > best[gap - 1];
            best[gap] = is_taken[list * width + gap] ? total : best[gap - 1];
        }
    }

    levels = g_new(char **, self->n_features);
    for (guint i = 0; i < self->n_features; i++)
        levels[i] = self->features[i].levels;
    for (gsize list = n_lists, gap = width - 1; list-- > 0;) {
        while (!is_taken[list * width + gap])
            gap--;
        levels[list + gap] = self->loose_levels->pdata[list];
    }
    return levels;
}
