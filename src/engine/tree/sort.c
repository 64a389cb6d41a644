#include "engine/tree/sort.h"

#include "engine/base/machine.h"
#include "engine/metrics/sort.h"
#include "engine/tree/cuts.h"

#define LANES 8

void
tutti_sort_values(double *values, gsize n_values)
{
    g_autofree guint64 *keys = g_new(guint64, n_values);

    for (gsize i = 0; i < n_values; i++)
        keys[i] = tutti_sort_key(values[i]);
    tutti_sort_keys(keys, n_values);
    for (gsize i = 0; i < n_values; i++) {
        guint64 bits = keys[i] >> 63 ? keys[i] & G_MAXINT64 : ~keys[i];

        memcpy(&values[i], &bits, sizeof bits);
    }
}

/* Each bin's place is the number of keys below its own. */
TUTTI_INLINE void
place_bins_body(const gint32 *keys, guint n_bins, guint8 *sorted)
{
    for (guint first = 0; first < n_bins; first += LANES) {
        gint32 places[LANES] = {0};

        for (guint other = 0; other < n_bins; other++)
#pragma omp simd
            for (gsize lane = 0; lane < LANES; lane++)
                places[lane] += keys[other] < keys[first + lane];
        for (guint lane = 0; lane < MIN(LANES, n_bins - first); lane++)
            sorted[places[lane]] = keys[first + lane] & 0xff;
    }
}

TUTTI_KERNEL(place_bins, (const gint32 *keys, guint n_bins, guint8 *sorted), (keys, n_bins, sorted))

void
tutti_sort_bins(const guint8 *bins, const float *keys, guint n_bins, guint8 *sorted)
{
    gint32 ranks[TUTTI_MAX_BINS + LANES];

    memset(ranks + n_bins, 0, LANES * sizeof *ranks);
    for (guint i = 0; i < n_bins; i++) {
        gint32 bits = tutti_float_bits(keys[i]);

        ranks[i] = ((bits < 0 ? bits ^ G_MAXINT32 : bits) & ~0xff) | bins[i];
    }
    place_bins(ranks, n_bins, sorted);
}
