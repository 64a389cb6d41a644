#include "engine/tree/sort.h"

#include "engine/tree/cuts.h"
#include "engine/tree/machine.h"

#define DIGIT_BITS 11
#define RADIX (1 << DIGIT_BITS)
#define N_DIGITS 3
#define FEW_VALUES 96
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

/* The leading bits of a value's place between the lowest and the highest. */
typedef struct {
    guint64 low;
    guint shift;
} Key;

static inline guint64
key_of(Key key, double value)
{
    return (rank_of(value) - key.low) >> key.shift;
}

static inline gsize
digit_of(Key key, double value, guint digit)
{
    return key_of(key, value) >> digit * DIGIT_BITS & (RADIX - 1);
}

static void
radix_sort(double *values, double *scratch, gsize n_values, Key key)
{
    guint32 places[N_DIGITS][RADIX] = {0};
    double *from = values, *to = scratch;

    for (gsize i = 0; i < n_values; i++)
        for (guint digit = 0; digit < N_DIGITS; digit++)
            places[digit][digit_of(key, values[i], digit)]++;
    for (guint digit = 0; digit < N_DIGITS; digit++) {
        double *sorted = to;

        if (places[digit][0] == n_values)
            continue;
        for (guint32 i = 0, before = 0; i < RADIX; i++) {
            before += places[digit][i];
            places[digit][i] = before - places[digit][i];
        }
        for (gsize i = 0; i < n_values; i++)
            to[places[digit][digit_of(key, from[i], digit)]++] = from[i];
        to = from;
        from = sorted;
    }
    if (from != values)
        memcpy(values, from, n_values * sizeof *values);
}

/* The leading bits settle nearly all values, and the few that share them are sorted again. */
void
tutti_sort_values(double *values, double *scratch, gsize n_values)
{
    Key key = {.low = G_MAXUINT64};
    guint64 high = 0;

    if (n_values <= FEW_VALUES) {
        insertion_sort(values, n_values);
        return;
    }
    for (gsize i = 0; i < n_values; i++) {
        key.low = MIN(key.low, rank_of(values[i]));
        high = MAX(high, rank_of(values[i]));
    }
    if (key.low == high)
        return;
    key.shift = MAX(64 - __builtin_clzll(high - key.low) - N_DIGITS * DIGIT_BITS, 0);
    radix_sort(values, scratch, n_values, key);

    for (gsize i = 1; i < n_values; i++) {
        if (values[i] < values[i - 1]) {
            guint64 shared = key_of(key, values[i]);
            gsize begin = i;

            while (begin > 0 && key_of(key, values[begin - 1]) == shared)
                begin--;
            while (i < n_values && key_of(key, values[i]) == shared)
                i++;
            tutti_sort_values(values + begin, scratch, i - begin);
        }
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
