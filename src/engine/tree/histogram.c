#include "engine/tree/histogram.h"

#include "engine/base/machine.h"
#include "engine/tree/grower.h"

/* The cells of this many features fit in the first-level cache, and the bins and gradients of this
 * many rows stay in the second until the next pass. */
#define MAX_PASS_WIDTH 16
#define CHUNK_ROWS 2048
#define TRANSPOSED_ROWS 512

static guint8 *
panel_of(const TuttiPanels *self, guint feature)
{
    return self->bytes + feature / self->width * self->bins->n_rows * self->width +
           feature % self->width;
}

TuttiPanels *
tutti_panels_new(const TuttiBins *bins, const TuttiRun *run)
{
    TuttiPanels *self = g_new0(TuttiPanels, 1);
    guint n_features = bins->cuts->n_features;
    gsize width = MIN(TUTTI_PANEL_WIDTH, 1U << g_bit_storage(MAX(n_features, 1) - 1));
    int n_threads = tutti_run_threads_for(run, bins->n_rows * n_features);

    self->bins = bins;
    self->width = width;
    self->bytes =
        tutti_pages_new((n_features + width - 1) / width * width * bins->n_rows + sizeof(guint32));

#pragma omp parallel for num_threads(n_threads)
    for (gsize first = 0; first < bins->n_rows; first += TRANSPOSED_ROWS) {
        gsize end = MIN(first + TRANSPOSED_ROWS, bins->n_rows);

        for (guint feature = 0; feature < n_features && !tutti_run_is_cancelled(run); feature++) {
            const guint8 *column = tutti_bins_column(bins, feature);
            guint8 *panel = panel_of(self, feature);

#pragma GCC unroll 8
            for (gsize row = first; row < end; row++)
                panel[row * width] = column[row];
        }
    }
    return self;
}

void
tutti_panels_free(TuttiPanels *self)
{
    g_aligned_free(self->bytes);
    g_free(self);
}

void
tutti_histogram_clear(TuttiPacked *histogram, const TuttiCuts *cuts, guint first, guint end)
{
    for (gsize feature = first; feature < end; feature++)
        memset(histogram + feature * TUTTI_HISTOGRAM_STRIDE, 0,
               cuts->features[feature].n_bins * sizeof *histogram);
}

TUTTI_INLINE void
combine_body(TuttiPacked *restrict histogram, const TuttiPacked *restrict other,
             const TuttiCuts *cuts, guint first, guint end, gboolean subtract)
{
    for (gsize feature = first; feature < end; feature++) {
        gsize begin = feature * TUTTI_HISTOGRAM_STRIDE;
        gsize stop = begin + cuts->features[feature].n_bins;

        for (gsize cell = begin; cell < stop; cell++)
            histogram[cell] += subtract ? -other[cell] : other[cell];
    }
}

TUTTI_KERNEL(combine,
             (TuttiPacked * histogram, const TuttiPacked *other, const TuttiCuts *cuts, guint first,
              guint end, gboolean subtract),
             (histogram, other, cuts, first, end, subtract))

void
tutti_histogram_add(TuttiPacked *histogram, const TuttiPacked *other, const TuttiCuts *cuts,
                    guint first, guint end)
{
    combine(histogram, other, cuts, first, end, FALSE);
}

void
tutti_histogram_subtract(TuttiPacked *histogram, const TuttiPacked *other, const TuttiCuts *cuts,
                         guint first, guint end)
{
    combine(histogram, other, cuts, first, end, TRUE);
}

void
tutti_histogram_cumulate(TuttiPacked *histogram, const TuttiCuts *cuts, guint first, guint end)
{
    for (gsize feature = first; feature < end; feature++) {
        TuttiPacked *cells = histogram + feature * TUTTI_HISTOGRAM_STRIDE;
        guint n_bins = cuts->features[feature].n_bins;
        TuttiPacked sum = 0;

#pragma GCC unroll 8
        for (gsize bin = 0; bin < n_bins; bin++)
            cells[bin] = sum += cells[bin];
    }
}

typedef struct {
    TuttiPacked *cells;
    const guint8 *panel;
    gsize row_width;
    const guint32 *rows;
    gsize n_rows;
    const TuttiPacked *gradients;
} Pass;

TUTTI_INLINE void
run_pass_of(Pass pass, gsize width)
{
    for (gsize i = 0; i < pass.n_rows; i++) {
        gsize row = pass.rows[i], coming = pass.rows[i + TUTTI_ROWS_AHEAD];
        const guint8 *bins = pass.panel + row * pass.row_width;
        TuttiPacked gradient = pass.gradients[row];
        guint32 four; /* Reading bins four at a time leaves the load units to the cells. */

        __builtin_prefetch(pass.panel + coming * pass.row_width);
        __builtin_prefetch(pass.gradients + coming);
#pragma GCC unroll 16
        for (gsize feature = 0; feature < width; feature++) {
            if (feature % sizeof four == 0)
                memcpy(&four, bins + feature, sizeof four);
            (pass.cells +
             feature * TUTTI_HISTOGRAM_STRIDE)[GUINT32_FROM_LE(four) >> feature % sizeof four * 8 &
                                               0xff] += gradient;
        }
    }
}

/* A loop of its own for each width, with no count to keep and every offset a constant. */
static void
run_pass(Pass pass, guint width)
{
#pragma GCC unroll 16
    for (guint known = 1; known <= MAX_PASS_WIDTH; known++)
        if (width == known)
            run_pass_of(pass, known);
}

void
tutti_histogram_add_rows(TuttiPacked *histogram, const TuttiPanels *panels, guint first, guint end,
                         const guint32 *rows, gsize n_rows, const TuttiPacked *gradients,
                         const TuttiRun *run)
{
    while (first < end) {
        guint width = MIN(end - first, panels->width - first % panels->width);
        guint n_passes = (width + MAX_PASS_WIDTH - 1) / MAX_PASS_WIDTH;

        for (gsize done = 0; done < n_rows && !tutti_run_is_cancelled(run); done += CHUNK_ROWS) {
            for (guint i = 0; i < n_passes; i++) {
                gsize begin = first + tutti_part_begin(width, n_passes, i);
                Pass pass = {
                    .cells = histogram + begin * TUTTI_HISTOGRAM_STRIDE,
                    .panel = panel_of(panels, begin),
                    .row_width = panels->width,
                    .rows = rows + done,
                    .n_rows = MIN(CHUNK_ROWS, n_rows - done),
                    .gradients = gradients,
                };

                run_pass(pass, first + tutti_part_begin(width, n_passes, i + 1) - begin);
            }
        }
        first += width;
    }
}
