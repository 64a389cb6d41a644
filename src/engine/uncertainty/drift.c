#include "engine/uncertainty/drift.h"

#include "engine/metrics/sort.h"
#include "engine/table/levels.h"
#include "engine/table/twins.h"

/* How often a file from the same source is said to have drifted, at most. */
#define FALSE_ALARMS 0.02
/* Large files would show differences that are real but too small to matter. */
#define LEAST_DISTANCE 0.05

/* A level that training had once stands with the new ones, which come about as often. */
static guint64 *
dup_sorted_keys(const TuttiProfile *profile, const TuttiFeature *feature, TuttiRows rows)
{
    guint64 *keys = g_new(guint64, rows.n + 1);

    for (gsize i = 0; i < rows.n; i++) {
        double value = tutti_feature_at(feature, tutti_rows_at(rows, i));

        if (isnan(value) || (feature->codes != NULL && profile->counts[(guint)value] < 2))
            value = -INFINITY;
        keys[i] = tutti_sort_key(value);
    }
    tutti_sort_keys(keys, rows.n);
    return keys;
}

double
tutti_drift_distance(const TuttiProfile *profile, const TuttiFeature *trained,
                     TuttiRows trained_rows, const TuttiFeature *fresh, TuttiRows fresh_rows)
{
    g_autofree guint64 *a = dup_sorted_keys(profile, trained, trained_rows);
    g_autofree guint64 *b = dup_sorted_keys(profile, fresh, fresh_rows);
    double distance = 0;

    for (gsize i = 0, j = 0; i < trained_rows.n && j < fresh_rows.n;) {
        guint64 key = MIN(a[i], b[j]);

        while (i < trained_rows.n && a[i] == key)
            i++;
        while (j < fresh_rows.n && b[j] == key)
            j++;
        distance = fmax(
            distance, fabs((double)i / (double)trained_rows.n - (double)j / (double)fresh_rows.n));
    }
    return distance;
}

/* The chance that two rows share a group, which is how much a share varies where the groups' rows
 * are all alike. Rows in no group stand alone. */
static double
measure_clumping(const gint32 *groups, gsize n_rows, guint n_groups)
{
    g_autofree gsize *sizes = g_new0(gsize, n_groups + 1);
    double squares = 0;

    for (gsize row = 0; row < n_rows; row++)
        squares += groups[row] >= 0 ? 2.0 * (double)sizes[groups[row]]++ + 1 : 1;
    return squares / ((double)n_rows * (double)n_rows);
}

/* Ten rows of one patient tell no more of the source than one does. */
double
tutti_drift_limit(const TuttiPlan *plan, gsize n_trained, const TuttiTable *table, gsize n_fresh,
                  guint n_columns)
{
    const TuttiFolds *folds = plan->folds;
    int named = plan->choice.kind == TUTTI_VALIDATION_GROUPED ? plan->choice.column : -1;
    int twin = named >= 0 ? tutti_find_twin(plan->train->table->columns[named].name, table) : -1;
    double trained = 0, fresh = 0, variance;

    if (folds != NULL && folds->groups != NULL) {
        trained = measure_clumping(folds->groups, folds->n_rows, folds->n_groups);
        fresh = trained * (double)folds->n_rows / (double)table->n_rows;
    }
    if (twin >= 0) {
        g_autoptr(TuttiLevels) levels = tutti_column_levels(&table->columns[twin], G_MAXUINT);

        fresh = measure_clumping(levels->codes, table->n_rows, levels->n_levels);
    }
    variance = fmax(trained, 1 / (double)n_trained) + fmax(fresh, 1 / (double)n_fresh);
    return fmax(sqrt(variance * log(2 * n_columns / FALSE_ALARMS) / 2), LEAST_DISTANCE);
}
