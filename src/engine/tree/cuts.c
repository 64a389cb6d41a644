#include "engine/tree/cuts.h"

#include "engine/base/machine.h"
#include "engine/base/random.h"
#include "engine/tree/sort.h"

#include <math.h>

/* Quantiles of this many rows fill each bin to within a tenth of its fair share. */
#define MAX_SAMPLE 131072
#define N_VALUE_BINS (TUTTI_MAX_BINS - 1)
#define FEW_COMMON 16
/* The share of the bins that fine tails spend on the ends. */
#define TAIL_SHARE 0.25

/* One row from each of `n_sample` equal stretches. A fixed step could fall in with a cycle in the
 * data. */
static guint32 *
sample_rows(const TuttiInputs *inputs, gsize n_sample)
{
    guint32 *sample = g_new(guint32, n_sample);
    TuttiRandom random = {0};

    for (gsize i = 0; i < n_sample; i++) {
        gsize begin = tutti_part_begin(inputs->n_rows, n_sample, i);
        gsize end = tutti_part_begin(inputs->n_rows, n_sample, i + 1);
        gsize position = begin + tutti_random_below(&random, end - begin);

        sample[i] = inputs->rows != NULL ? inputs->rows[position] : position;
    }
    return sample;
}

static double
midpoint(double low, double high)
{
    double middle = low / 2 + high / 2;

    return middle >= low && middle < high ? middle : low;
}

/* Leaves each of the sorted values once, with its count, and returns how many there are. */
static gsize
count_distinct(double *values, gsize n_values, double *counts)
{
    gsize n_distinct = 0;

    for (gsize begin = 0, end = 0; begin < n_values; begin = end) {
        while (end < n_values && values[end] == values[begin])
            end++;
        values[n_distinct] = values[begin];
        counts[n_distinct++] = (double)(end - begin);
    }
    return n_distinct;
}

/* Makes the rows count for more the nearer they are to either end. */
static void
stretch_tails(double *counts, gsize n_distinct, double n_values)
{
    double below = 0, stretched_below = 0;

    for (gsize i = 0; i < n_distinct; i++) {
        double share = (below += counts[i]) / n_values;
        double steep_at_ends = (sqrt(share) - sqrt(1 - share) + 1) / 2;
        double stretched = n_values * (share + TAIL_SHARE * (steep_at_ends - share));

        counts[i] = stretched - stretched_below;
        stretched_below = stretched;
    }
}

/* A value that fills a bin by itself gets one, and the others share the remaining bins evenly.
 * Where there are many such values, a few strays before one of them are not worth a bin. */
static void
place_limits(TuttiFeatureCuts *cuts, const double *values, const double *counts, gsize n_distinct,
             gsize n_values)
{
    double common = (double)n_values / N_VALUE_BINS, rows_left = 0, in_bin = 0;
    guint bin = 1, n_common = 0, bins_left;

    for (gsize i = 0; i < n_distinct; i++) {
        rows_left += counts[i] < common ? counts[i] : 0;
        n_common += counts[i] >= common;
    }
    bins_left = N_VALUE_BINS - n_common;
    for (gsize i = 0; i + 1 < n_distinct && bin < N_VALUE_BINS; i++) {
        gboolean is_common = counts[i] >= common, is_full;
        double needed = counts[i + 1] < common ? 1 : n_common > FEW_COMMON ? 0.5 : 0;

        in_bin += is_common ? 0 : counts[i];
        is_full = !is_common && bins_left > 1 && in_bin * bins_left >= needed * rows_left;
        if (is_common || is_full || n_distinct - i - 1 <= N_VALUE_BINS - bin) {
            cuts->limits[bin++] = midpoint(values[i], values[i + 1]);
            bins_left -= is_full;
            rows_left -= in_bin;
            in_bin = 0;
        }
    }
    cuts->n_bins = bin + 1;
    cuts->limits[TUTTI_BIN_MISSING] = -INFINITY;
    for (; bin < TUTTI_MAX_BINS; bin++)
        cuts->limits[bin] = INFINITY;
}

static void
cut_numbers(TuttiFeatureCuts *cuts, const double *numbers, const guint32 *sample, gsize n_sample,
            TuttiSpacing spacing, double *scratch)
{
    double *values = scratch, *counts = scratch + n_sample;
    gsize n_values = 0, n_distinct;

    for (gsize i = 0; i < n_sample; i++) {
        values[n_values] = numbers[sample[i]];
        n_values += !isnan(numbers[sample[i]]);
    }
    tutti_sort_values(values, n_values);
    n_distinct = count_distinct(values, n_values, counts);
    if (spacing == TUTTI_SPACING_FINE_TAILS)
        stretch_tails(counts, n_distinct, (double)n_values);
    place_limits(cuts, values, counts, n_distinct, n_values);
}

/* The commonest levels get a bin each, in the order of their codes. */
static void
cut_levels(TuttiFeatureCuts *cuts, const TuttiInput *input, const TuttiInputs *inputs)
{
    gsize n_levels = input->n_levels;
    g_autofree double *counts = g_new0(double, 2 * n_levels + 1);
    double *sorted = counts + n_levels;
    double least = 1;
    guint n_tied = N_VALUE_BINS;

    for (gsize i = 0; i < inputs->n_rows; i++) {
        gint32 code = input->codes[inputs->rows != NULL ? inputs->rows[i] : i];

        if (code >= 0)
            counts[code]++;
    }
    if (n_levels > N_VALUE_BINS) {
        memcpy(sorted, counts, n_levels * sizeof *counts);
        tutti_sort_values(sorted, n_levels);
        least = MAX(1, sorted[n_levels - N_VALUE_BINS]);
        for (gsize code = 0; code < n_levels; code++)
            n_tied -= counts[code] > least;
    }

    cuts->is_category = TRUE;
    cuts->n_bins = 1;
    cuts->limits[TUTTI_BIN_MISSING] = -1;
    for (gsize code = 0; code < n_levels; code++) {
        if (counts[code] > least || (counts[code] == least && n_tied > 0)) {
            n_tied -= counts[code] == least;
            cuts->limits[cuts->n_bins++] = (double)code;
        }
    }
}

TuttiCuts *
tutti_cuts_new(const TuttiInputs *inputs, TuttiSpacing spacing, const TuttiRun *run)
{
    TuttiCuts *self = g_malloc0(sizeof *self + inputs->n_features * sizeof *self->features);
    gsize n_sample = MIN(inputs->n_rows, MAX_SAMPLE);
    g_autofree guint32 *sample = sample_rows(inputs, n_sample);

    self->n_features = inputs->n_features;
#pragma omp parallel num_threads(tutti_run_threads_for(run, n_sample * inputs->n_features))
    {
        g_autofree double *scratch = g_new(double, 2 * n_sample + 1);

#pragma omp for schedule(dynamic)
        for (guint feature = 0; feature < inputs->n_features; feature++) {
            const TuttiInput *input = &inputs->features[feature];

            if (tutti_run_is_cancelled(run))
                continue;
            if (input->numbers != NULL)
                cut_numbers(&self->features[feature], input->numbers, sample, n_sample, spacing,
                            scratch);
            else
                cut_levels(&self->features[feature], input, inputs);
        }
    }
    return self;
}
