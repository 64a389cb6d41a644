#include "engine/tree/sort.h"

#include "engine/tree/cuts.h"
#include "engine/tree/machine.h"

#define MAX_DIGIT_BITS 11
#define FEW_VALUES 24
#define LANES 8

/* An integer that orders as `value` does. */
static inline guint64
rank_of(double value)
{
    guint64 bits;

    memcpy(&bits, &value, sizeof bits);
    return bits ^ ((guint64)((gint64)bits >> 63) | G_GUINT64_CONSTANT(1) << 63);
}

static void
insertion_sort(double *values, gsize n_values)
{
    for (gsize i = 1; i < n_values; i++) {
        double value = values[i];
        gsize place = i;

        for (; place > 0 && values[place - 1] > value; place--)
            values[place] = values[place - 1];
        values[place] = value;
    }
}

/* A radix sort from the top. Each level spreads the values over the range that they span, so that
 * most are in place after two or three. */
void
tutti_sort_values(double *values, double *scratch, gsize n_values)
{
    guint32 ends[(1 << MAX_DIGIT_BITS) + 1];
    guint64 low = G_MAXUINT64, high = 0;
    guint bits = CLAMP(g_bit_storage(n_values), 5, MAX_DIGIT_BITS);
    guint shift;

    if (n_values <= FEW_VALUES) {
        insertion_sort(values, n_values);
        return;
    }
    for (gsize i = 0; i < n_values; i++) {
        low = MIN(low, rank_of(values[i]));
        high = MAX(high, rank_of(values[i]));
    }
    if (low == high)
        return;
    shift = MAX(64 - (guint)__builtin_clzll(high - low), bits) - bits;

    memset(ends, 0, ((1U << bits) + 1) * sizeof *ends);
    for (gsize i = 0; i < n_values; i++)
        ends[((rank_of(values[i]) - low) >> shift) + 1]++;
    for (guint digit = 1; digit < 1U << bits; digit++)
        ends[digit] += ends[digit - 1];
    for (gsize i = 0; i < n_values; i++)
        scratch[ends[(rank_of(values[i]) - low) >> shift]++] = values[i];
    memcpy(values, scratch, n_values * sizeof *values);

    for (guint32 digit = 0, begin = 0; begin < n_values; begin = ends[digit++])
        if (ends[digit] - begin > FEW_VALUES)
            tutti_sort_values(values + begin, scratch, ends[digit] - begin);
    insertion_sort(values, n_values);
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
        gint32 bits;

        memcpy(&bits, &keys[i], sizeof bits);
        ranks[i] = ((bits < 0 ? bits ^ G_MAXINT32 : bits) & ~0xff) | bins[i];
    }
    place_bins(ranks, n_bins, sorted);
}
