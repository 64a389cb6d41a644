/* XGBoost splits at a training row's value, and LightGBM halfway between two neighbouring ones.
 * Other rows have those values only about as often as they repeat each other's. Unlike the cover,
 * this does not depend on row weights or sampling, and it shows in small data. */
#include "engine/import/boosters/thresholds.h"

#include "engine/metrics/sort.h"
#include "engine/table/levels.h"

/* With more rows, the cover is enough. */
#define MOST_ROWS 50000
#define MOST_FEATURES 32
/* The share of thresholds that the training rows are sure to account for. */
#define FOUND_IF_TRAINED 0.95
#define MOST_BY_CHANCE 0.9
/* Other rows' values may lie between two training values. */
#define N_NEIGHBOURS 3
/* LightGBM has thresholds of its own just beside 0. */
#define NEAR_ZERO 1e-30

/* Ascending, each once. `repeated` is the share of the rows whose value another row has. */
static GArray *
list_values(const TuttiReplay *replay, const double *numbers, gboolean as_floats, double *repeated)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(double));
    guint n_kept = 0, n_single = 0;
    double *values;

    for (gsize i = 0; i < replay->n_rows; i++) {
        double value = numbers[replay->rows[i]];

        if (fabs(value) <= G_MAXFLOAT)
            g_array_append_vals(list, &(double){as_floats ? (float)value : value}, 1);
    }
    g_array_sort(list, tutti_compare_doubles);
    values = (double *)list->data;
    for (guint first = 0, end = 0; first < list->len; first = end) {
        while (end < list->len && values[end] == values[first])
            end++;
        n_single += end == first + 1;
        values[n_kept++] = values[first];
    }
    /* A small count may be low by chance. */
    *repeated = 1 - (n_single - sqrt(n_single)) / (list->len + 1);
    return g_array_set_size(list, n_kept);
}

static gboolean
is_halfway(const double *values, guint n_values, guint above, double threshold)
{
    for (guint i = above; i < MIN(above + N_NEIGHBOURS, n_values); i++)
        for (guint k = above - MIN(above, N_NEIGHBOURS); k < above; k++)
            if (fabs((values[i] + values[k]) / 2 - threshold) <= 1e-12 * fabs(threshold))
                return TRUE;
    return FALSE;
}

/* The logarithm of a likelihood ratio. */
static double
weigh_table(const TuttiSplitTable *table, const GArray *list, double repeated, gboolean is_xgboost)
{
    const double *values = (const double *)list->data;
    double chance = is_xgboost ? repeated : 1 - pow(1 - repeated * repeated, N_NEIGHBOURS);
    double evidence = 0;

    for (guint i = 0; chance < MOST_BY_CHANCE && i < table->n_values; i++) {
        double threshold = table->values[i];
        guint above = tutti_lower_bound(values, list->len, threshold);

        /* One beyond all values only parts the missing from the known. */
        if (above == 0 || above == list->len || fabs(threshold) < NEAR_ZERO)
            continue;
        if (is_xgboost ? (float)values[above] == (float)nextafter(threshold, INFINITY)
                       : is_halfway(values, list->len, above, threshold))
            evidence += log(FOUND_IF_TRAINED / chance);
        else
            evidence += log((1 - FOUND_IF_TRAINED) / (1 - chance));
    }
    return evidence;
}

double
tutti_replay_weigh_thresholds(const TuttiReplay *replay)
{
    const TuttiEnsemble *ensemble = replay->trial.ensemble;
    gboolean is_xgboost = replay->trial.booster->objective->library == TUTTI_LIBRARY_XGBOOST;
    double evidence = 0;

    for (guint i = 0, n_weighed = 0;
         replay->n_rows <= MOST_ROWS && i < ensemble->n_tables && n_weighed < MOST_FEATURES; i++) {
        const TuttiSplitTable *table = &ensemble->tables[i];
        g_autoptr(GArray) values = NULL;
        double repeated;

        if (table->is_category || table->n_values < 2)
            continue;
        values = list_values(replay, replay->trial.dataset->features[table->feature].numbers,
                             is_xgboost, &repeated);
        evidence += weigh_table(table, values, repeated, is_xgboost);
        n_weighed++;
    }
    return evidence;
}
