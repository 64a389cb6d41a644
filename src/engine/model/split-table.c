#include "engine/model/split-table.h"

#include "engine/base/machine.h"

#include <math.h>

/* With no more thresholds than this it is quicker to compare every value with them all. */
#define FEW_THRESHOLDS 16
/* Enough searches at once to hide the wait for each one's next threshold. */
#define N_SEARCHES 8
#define N_CELLS 1024
#define BLOCK_ROWS 64
#define ROWS_AHEAD 256
#define LANES 4
#define N_VECTORS 4

typedef double Doubles __attribute__((vector_size(LANES * sizeof(double))));
typedef gint64 Counts __attribute__((vector_size(LANES * sizeof(gint64))));

/* An even grid over the thresholds. A value's cell leaves only a few of them to search. */
struct TuttiRankGrid {
    double low, cells_per_unit;
    double first_cell, last_cell; /* As constants they would be compiled into branches. */
    gsize first_step;
    gsize size;
    guint8 first_rank[N_CELLS + 1];
    double limits[]; /* By rank, and padded, so that a search may overshoot. */
};

/* From 1 on, and never falling as `value` rises, whatever the rounding. NaN has cell 0 to itself.
 */
TUTTI_INLINE gint32
cell_of(const TuttiRankGrid *grid, double value)
{
    double place = (value - grid->low) * grid->cells_per_unit;

    place = MAX(place, grid->first_cell);
    place = MIN(place, grid->last_cell);
    return (gint32)place + !isnan(value);
}

static TuttiRankGrid *
grid_new(const double *thresholds, guint n)
{
    gsize n_limits = 2 * (gsize)n + 1, size = sizeof(TuttiRankGrid) + n_limits * sizeof(double);
    TuttiRankGrid *grid = g_malloc0(size);
    double cells_per_unit = (N_CELLS - 1) / (thresholds[n - 1] - thresholds[0]);
    guint rank = 1, most = 0;

    grid->size = size;
    grid->low = thresholds[0];
    grid->cells_per_unit = isfinite(cells_per_unit) ? cells_per_unit : 0;
    grid->last_cell = N_CELLS - 1;
    for (guint i = 1; i < n_limits; i++)
        grid->limits[i] = i <= n ? thresholds[i - 1] : INFINITY;
    for (guint i = 0; i < n; i++)
        grid->first_rank[cell_of(grid, thresholds[i])]++;
    for (guint cell = 1; cell <= N_CELLS; cell++) {
        guint n_inside = grid->first_rank[cell];

        grid->first_rank[cell] = rank;
        rank += n_inside;
        most = MAX(most, n_inside);
    }
    grid->first_step = (1U << g_bit_storage(most)) / 2;
    return grid;
}

/* No value exceeds a last threshold of infinity. */
static guint
count_passable(const TuttiSplitTable *self)
{
    return self->n_values - (self->n_values > 0 && self->values[self->n_values - 1] == INFINITY);
}

TuttiSplitTable
tutti_split_table_make(guint feature, gboolean is_category, const double *values, guint n_values)
{
    TuttiSplitTable self = {feature, is_category, n_values,
                            g_memdup2(values, n_values * sizeof *values)};

    if (is_category) {
        self.n_codes = n_values > 0 ? (guint32)values[n_values - 1] + 1 : 0;
        self.rank_of_code = g_new0(guint32, (gsize)self.n_codes + 1);
        for (guint i = 0; i < n_values; i++)
            self.rank_of_code[(gsize)values[i]] = i + 1;
    } else if (count_passable(&self) > FEW_THRESHOLDS) {
        self.grid = grid_new(values, count_passable(&self));
    }
    return self;
}

void
tutti_split_table_clear(TuttiSplitTable *self)
{
    g_free(self->values);
    g_free(self->grid);
    g_free(self->rank_of_code);
}

gsize
tutti_split_table_count_bytes(const TuttiSplitTable *self)
{
    return sizeof *self + self->n_values * sizeof *self->values +
           self->n_codes * sizeof *self->rank_of_code + (self->grid != NULL ? self->grid->size : 0);
}

/* Each pass takes one step of every value's search, so that none waits for another. */
TUTTI_INLINE void
search_grid(const TuttiRankGrid *grid, const double *restrict values, guint8 *restrict ranks)
{
    gint32 found[BLOCK_ROWS];

#pragma omp simd
    for (guint i = 0; i < BLOCK_ROWS; i++)
        found[i] = cell_of(grid, values[i]);
    if (grid->first_step == 1) {
#pragma GCC unroll 8
        for (guint i = 0; i < BLOCK_ROWS; i++) {
            gsize rank = grid->first_rank[found[i]];

            ranks[i] = rank + (values[i] > grid->limits[rank]);
        }
        return;
    }
    for (guint first = 0; first < BLOCK_ROWS; first += N_SEARCHES) {
        gsize at[N_SEARCHES];

#pragma GCC unroll 8
        for (guint i = 0; i < N_SEARCHES; i++)
            at[i] = grid->first_rank[found[first + i]];
        for (gsize step = grid->first_step; step > 0; step /= 2) {
#pragma GCC unroll 8
            for (guint i = 0; i < N_SEARCHES; i++)
                at[i] += values[first + i] > grid->limits[at[i] + step - 1] ? step : 0;
        }
#pragma GCC unroll 8
        for (guint i = 0; i < N_SEARCHES; i++)
            ranks[first + i] = at[i];
    }
}

TUTTI_INLINE void
compare_all(const double *thresholds, guint n, const double *restrict values,
            guint8 *restrict ranks)
{
    for (guint first = 0; first < BLOCK_ROWS; first += N_VECTORS * LANES) {
        Doubles own[N_VECTORS];
        Counts counts[N_VECTORS];
        gint64 lanes[N_VECTORS * LANES];

#pragma GCC unroll 8
        for (gsize i = 0; i < N_VECTORS; i++) {
            memcpy(&own[i], values + first + i * LANES, sizeof *own);
            counts[i] = -(own[i] >= -INFINITY);
        }
        for (guint k = 0; k < n; k++) {
#pragma GCC unroll 8
            for (guint i = 0; i < N_VECTORS; i++)
                counts[i] -= own[i] > thresholds[k];
        }
        memcpy(lanes, counts, sizeof lanes);
#pragma omp simd
        for (guint i = 0; i < N_VECTORS * LANES; i++)
            ranks[first + i] = (guint8)lanes[i];
    }
}

TUTTI_INLINE void
rank_block_body(const TuttiSplitTable *self, const double *values, guint8 *ranks)
{
    if (self->grid != NULL)
        search_grid(self->grid, values, ranks);
    else
        compare_all(self->values, count_passable(self), values, ranks);
}

TUTTI_KERNEL(rank_block, (const TuttiSplitTable *self, const double *values, guint8 *ranks),
             (self, values, ranks))

void
tutti_split_table_rank_numbers(const TuttiSplitTable *self, const double *numbers,
                               const guint32 *index, gsize n_rows, guint8 *ranks)
{
    for (gsize first = 0; first < n_rows; first += BLOCK_ROWS) {
        double gathered[BLOCK_ROWS];
        const double *values = numbers + first;

        if (index != NULL || first + BLOCK_ROWS > n_rows) {
            for (guint i = 0; i < BLOCK_ROWS; i++) {
                gsize position = MIN(first + i, n_rows - 1);

                gathered[i] = numbers[index != NULL ? index[position] : position];
            }
            values = gathered;
        }
        for (gsize i = 0; index == NULL && i < BLOCK_ROWS; i += 8)
            __builtin_prefetch(numbers + MIN(first + ROWS_AHEAD, n_rows - 1) + i);
        rank_block(self, values, ranks + first);
        for (guint i = 0; self->zero_is_missing && i < BLOCK_ROWS; i++)
            if (tutti_split_table_misses(self, values[i]))
                ranks[first + i] = TUTTI_RANK_MISSING;
    }
}

void
tutti_split_table_rank_levels(const TuttiSplitTable *self, const gint32 *codes,
                              const guint32 *index, gsize n_rows, guint8 *ranks)
{
    const TuttiSplitTable table = *self;

#pragma GCC unroll 4
    for (gsize i = 0; i < n_rows; i++)
        ranks[i] = tutti_split_table_rank_level(&table, codes[index != NULL ? index[i] : i]);
}
