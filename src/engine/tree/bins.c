#include "engine/tree/bins.h"

#include "engine/tree/machine.h"

#include <math.h>

/* Enough searches at once to hide the wait for each one's next limit. */
#define N_SEARCHES 8
#define N_CELLS 1024
#define BLOCK_ROWS TUTTI_BINS_PADDING
#define ROWS_PER_CHECK (1 << 18)

/* With few distinct limits it is quicker to compare every value with them all. */
typedef struct {
    guint n_rungs;
    double limits[TUTTI_FEW_LIMITS];
    double heights[TUTTI_FEW_LIMITS]; /* How many bins have that limit. */
} Ladder;

/* An even grid over a feature's limits. A value's cell leaves only a few of them to search. */
typedef struct {
    double low, cells_per_unit;
    double first_cell, last_cell; /* As constants they would be compiled into branches. */
    gsize first_step;
    guint8 n_below[N_CELLS];           /* The limits in earlier cells. */
    double limits[2 * TUTTI_MAX_BINS]; /* Padded, so that a search may overshoot. */
} Grid;

/* Never falls as `value` rises, whatever the rounding. NaN gives 0. */
static inline gsize
cell_of(const Grid *grid, double value)
{
    double place = (value - grid->low) * grid->cells_per_unit;

    place = MAX(place, grid->first_cell);
    return (gsize)(gint64)MIN(place, grid->last_cell);
}

static void
lay_grid(Grid *grid, const TuttiFeatureCuts *cuts)
{
    guint n_limits = cuts->n_bins - 2, n_below = 0, most = 0;
    double cells_per_unit = (N_CELLS - 1) / (cuts->limits[n_limits] - cuts->limits[1]);

    grid->low = cuts->limits[1];
    grid->cells_per_unit = isfinite(cells_per_unit) ? cells_per_unit : 0;
    grid->first_cell = 0;
    grid->last_cell = N_CELLS - 1;
    for (guint bin = 0; bin < G_N_ELEMENTS(grid->limits); bin++)
        grid->limits[bin] = bin <= n_limits ? cuts->limits[bin] : INFINITY;
    memset(grid->n_below, 0, sizeof grid->n_below);
    for (guint bin = 1; bin <= n_limits; bin++)
        grid->n_below[cell_of(grid, cuts->limits[bin])]++;
    for (guint cell = 0; cell < N_CELLS; cell++) {
        guint n_inside = grid->n_below[cell];

        grid->n_below[cell] = n_below;
        n_below += n_inside;
        most = MAX(most, n_inside);
    }
    grid->first_step = (1U << g_bit_storage(most)) / 2;
}

static inline void
search_limits(const Grid *grid, const double *values, guint8 *bins)
{
    gsize below[N_SEARCHES];

#pragma GCC unroll 8
    for (guint i = 0; i < N_SEARCHES; i++)
        below[i] = grid->n_below[cell_of(grid, values[i])];
    for (gsize step = grid->first_step; step > 0; step /= 2) {
#pragma GCC unroll 8
        for (guint i = 0; i < N_SEARCHES; i++)
            below[i] += grid->limits[below[i] + step] < values[i] ? step : 0;
    }
#pragma GCC unroll 8
    for (guint i = 0; i < N_SEARCHES; i++)
        bins[i] = below[i] + !isnan(values[i]);
}

/* FALSE where the feature has too many distinct limits. */
static gboolean
build_ladder(Ladder *ladder, const TuttiFeatureCuts *cuts)
{
    ladder->n_rungs = 0;
    for (guint bin = 1; bin + 1 < cuts->n_bins && cuts->limits[bin] < INFINITY; bin++) {
        if (ladder->n_rungs == 0 || cuts->limits[bin] > cuts->limits[bin - 1]) {
            if (ladder->n_rungs == TUTTI_FEW_LIMITS)
                return FALSE;
            ladder->limits[ladder->n_rungs] = cuts->limits[bin];
            ladder->heights[ladder->n_rungs++] = 0;
        }
        ladder->heights[ladder->n_rungs - 1]++;
    }
    return TRUE;
}

TUTTI_INLINE void
climb_body(const Ladder *ladder, const double *restrict values, guint8 *restrict bins)
{
    double reached[BLOCK_ROWS];

    for (guint i = 0; i < BLOCK_ROWS; i++)
        reached[i] = isnan(values[i]) ? TUTTI_BIN_MISSING : 1;
    for (guint rung = 0; rung < ladder->n_rungs; rung++) {
        double limit = ladder->limits[rung], height = ladder->heights[rung];

#pragma omp simd
        for (guint i = 0; i < BLOCK_ROWS; i++)
            reached[i] += values[i] > limit ? height : 0;
    }
    for (guint i = 0; i < BLOCK_ROWS; i++)
        bins[i] = (guint8)(gint32)reached[i];
}

TUTTI_KERNEL(climb, (const Ladder *ladder, const double *values, guint8 *bins),
             (ladder, values, bins))

static void
bin_numbers(const TuttiFeatureCuts *cuts, const double *numbers, const TuttiInputs *inputs,
            guint8 *column, const TuttiRun *run)
{
    Ladder ladder;
    Grid grid;
    gboolean has_few = build_ladder(&ladder, cuts);

    if (!has_few)
        lay_grid(&grid, cuts);
    for (gsize first = 0; first < inputs->n_rows; first += BLOCK_ROWS) {
        double gathered[BLOCK_ROWS];
        const double *values = numbers + first;

        if (first % ROWS_PER_CHECK == 0 && tutti_run_is_cancelled(run))
            return;
        if (inputs->rows != NULL || first + BLOCK_ROWS > inputs->n_rows) {
            for (guint i = 0; i < BLOCK_ROWS; i++) {
                gsize position = MIN(first + i, inputs->n_rows - 1);

                gathered[i] = numbers[inputs->rows != NULL ? inputs->rows[position] : position];
            }
            values = gathered;
        }
        if (has_few)
            climb(&ladder, values, column + first);
        for (guint i = 0; i < BLOCK_ROWS && !has_few; i += N_SEARCHES)
            search_limits(&grid, values + i, column + first + i);
    }
}

static void
bin_levels(const TuttiFeatureCuts *cuts, const gint32 *codes, const TuttiInputs *inputs,
           guint8 *column)
{
    /* The entry after the last known code serves every other code, -1 included. */
    guint32 unknown = (guint32)(cuts->limits[cuts->n_bins - 1] + 1);
    g_autofree guint8 *bin_of = g_new0(guint8, (gsize)unknown + 1);

    for (guint bin = 1; bin < cuts->n_bins; bin++)
        bin_of[(gsize)cuts->limits[bin]] = bin;
    for (gsize i = 0; i < inputs->n_rows; i++) {
        guint32 code = codes[inputs->rows != NULL ? inputs->rows[i] : i];

        column[i] = bin_of[MIN(code, unknown)];
    }
}

TuttiBins *
tutti_bins_new(const TuttiCuts *cuts, const TuttiInputs *inputs, const TuttiRun *run)
{
    TuttiBins *self = g_new0(TuttiBins, 1);
    int n_threads = tutti_run_threads_for(run, inputs->n_rows * cuts->n_features);

    self->cuts = cuts;
    self->n_rows = inputs->n_rows;
    self->stride = (inputs->n_rows / TUTTI_BINS_PADDING + 2) * TUTTI_BINS_PADDING;
    self->columns = tutti_pages_new(self->stride * MAX(cuts->n_features, 1));

#pragma omp parallel for num_threads(n_threads) schedule(dynamic)
    for (guint feature = 0; feature < cuts->n_features; feature++) {
        const TuttiInput *input = &inputs->features[feature];
        guint8 *column = self->columns + feature * self->stride;

        if (tutti_run_is_cancelled(run))
            continue;
        memset(column + self->n_rows, 0, self->stride - self->n_rows);
        if (cuts->features[feature].is_category)
            bin_levels(&cuts->features[feature], input->codes, inputs, column);
        else
            bin_numbers(&cuts->features[feature], input->numbers, inputs, column, run);
    }
    return self;
}

void
tutti_bins_free(TuttiBins *self)
{
    g_aligned_free(self->columns);
    g_free(self);
}
