#include "engine/validation/series.h"

#include "engine/base/random.h"
#include "engine/validation/screen.h"
#include "engine/validation/timeline.h"

#define MOST_CANDIDATES 12
#define MOST_FULL_CHECKS 4
#define GLANCED_TIMES 20
#define GLANCED_ROWS 2000

/* A clash is two rows of one series and time. Real panels have a few. */
#define LEAST_CLASHES_BY_CHANCE 8
#define MOST_SHARE_CLASHING 0.02

double
tutti_series_key(TuttiSeries self, const TuttiTable *table, gsize row)
{
    double keys[2] = {0};
    guint64 bits[2];

    for (guint i = 0; i < 2 && self.columns[i] >= 0; i++)
        keys[i] = tutti_column_key(&table->columns[self.columns[i]], row);
    if (self.columns[1] < 0)
        return keys[0];
    memcpy(bits, keys, sizeof bits);
    return (double)(tutti_seed_derive(tutti_seed_derive(bits[0], 0) ^ bits[1], 0) >> 24);
}

static TuttiSorted
sort_stretch(TuttiSeries self, const TuttiTable *table, const TuttiKeyed *rows, gsize n_rows)
{
    TuttiKeyed *keyed = g_new(TuttiKeyed, n_rows + 1);

    for (gsize i = 0; i < n_rows; i++)
        keyed[i] = (TuttiKeyed){tutti_series_key(self, table, rows[i].item), rows[i].item};
    return tutti_sorted_new(keyed, n_rows);
}

TuttiSorted
tutti_series_sort(TuttiSeries self, const TuttiTable *table, const TuttiSorted *times)
{
    return sort_stretch(self, table, times->rows, times->n_rows);
}

/* A few times are enough to rule out most columns. */
static gboolean
parts_some_times(TuttiSeries self, const TuttiTable *table, const TuttiSorted *times)
{
    gsize n_seen = 0, n_clashes = 0;

    for (gsize t = 0; t < times->n_ties && n_seen < GLANCED_ROWS;
         t += times->n_ties / GLANCED_TIMES + 1) {
        g_auto(TuttiSorted) time = sort_stretch(self, table, times->rows + times->ties[t].start,
                                                MIN(times->ties[t].size, GLANCED_ROWS));

        n_seen += time.n_rows;
        n_clashes += time.n_rows - time.n_ties;
    }
    return n_clashes <= 1 + 2 * MOST_SHARE_CLASHING * n_seen;
}

static double
count_tied_pairs(const TuttiSorted *sorted)
{
    double n_pairs = 0;

    for (gsize t = 0; t < sorted->n_ties; t++)
        n_pairs += sorted->ties[t].size * (sorted->ties[t].size - 1.0) / 2;
    return n_pairs;
}

static gboolean
parts_all_times(TuttiSeries self, const TuttiTable *table, const TuttiSorted *times)
{
    g_auto(TuttiSorted) series = tutti_series_sort(self, table, times);
    g_autofree double *time_of = g_new(double, table->n_rows);
    double n = times->n_rows, n_clashes = 0;
    double by_chance = count_tied_pairs(times) * count_tied_pairs(&series) / (n * (n - 1) / 2);

    for (gsize i = 0; i < times->n_rows; i++)
        time_of[times->rows[i].item] = times->rows[i].key;
    for (gsize i = 1; i < series.n_rows; i++)
        n_clashes += series.rows[i].key == series.rows[i - 1].key &&
                     time_of[series.rows[i].item] == time_of[series.rows[i - 1].item];
    return 2 * series.n_ties <= n && by_chance >= LEAST_CLASHES_BY_CHANCE &&
           n_clashes <= MOST_SHARE_CLASHING * MIN(by_chance, n);
}

static gboolean
could_name_series(const TuttiColumn *column)
{
    TuttiUse use;

    if (!tutti_column_holds_labels(column) || 2 * (gsize)column->n_levels > column->n_rows ||
        tutti_column_is_named_as_time(column))
        return FALSE;
    use = tutti_screen_column(column);
    return use != TUTTI_USE_CONSTANT && use != TUTTI_USE_ROW_NUMBER;
}

TuttiSeries
tutti_series_find(const TuttiTable *table, int target_column, const TuttiSorted *times)
{
    int candidates[MOST_CANDIDATES];
    gboolean parts_alone[MOST_CANDIDATES] = {FALSE};
    guint n = 0, n_checks = 0;

    if (times->n_ties > (1 - 2 * MOST_SHARE_CLASHING) * times->n_rows)
        return TUTTI_NO_SERIES;
    for (int i = 0; i < (int)table->n_columns && n < MOST_CANDIDATES; i++)
        if (i != target_column && could_name_series(&table->columns[i]))
            candidates[n++] = i;

    /* Each column alone, then each pair. */
    for (guint gap = 0; gap < n; gap++) {
        for (guint i = 0; i + gap < n && n_checks < MOST_FULL_CHECKS; i++) {
            TuttiSeries series = {{candidates[i], gap > 0 ? candidates[i + gap] : -1}};

            if (parts_alone[i] || parts_alone[i + gap] || !parts_some_times(series, table, times))
                continue;
            if (parts_all_times(series, table, times))
                return series;
            parts_alone[i] = gap == 0;
            n_checks++;
        }
    }
    return TUTTI_NO_SERIES;
}
