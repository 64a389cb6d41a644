#include "engine/metrics/sort.h"

#include "engine/base/memory.h"

#define MOST_DIGIT_BITS 12
#define MOST_INSERTED 32

static void
sort_by_insertion(guint64 *keys, gsize n_keys)
{
    for (gsize i = 1; i < n_keys; i++) {
        guint64 key = keys[i];
        gsize place = i;

        for (; place > 0 && keys[place - 1] > key; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

/* Deals the keys into buckets by the leading bits of the range that they really span, until no
 * bucket is large. What remains out of order is left to one pass of insertion. */
static void
sort_roughly(guint64 *keys, guint64 *scratch, gsize n_keys)
{
    guint32 ends[(1 << MOST_DIGIT_BITS) + 1];
    guint64 low = G_MAXUINT64, high = 0;
    int digit_bits = MIN((int)g_bit_storage(n_keys), MOST_DIGIT_BITS), shift;
    gsize n_buckets;

    for (gsize i = 0; i < n_keys; i++) {
        low = MIN(low, keys[i]);
        high = MAX(high, keys[i]);
    }
    if (low == high)
        return;
    shift = MAX(64 - __builtin_clzll(high - low) - digit_bits, 0);
    n_buckets = ((high - low) >> shift) + 1;

    memset(ends, 0, (n_buckets + 1) * sizeof *ends);
    for (gsize i = 0; i < n_keys; i++)
        ends[((keys[i] - low) >> shift) + 1]++;
    for (gsize bucket = 1; bucket < n_buckets; bucket++)
        ends[bucket] += ends[bucket - 1];
    for (gsize i = 0; i < n_keys; i++)
        scratch[ends[(keys[i] - low) >> shift]++] = keys[i];
    memcpy(keys, scratch, n_keys * sizeof *keys);

    for (gsize bucket = 0, start = 0; bucket < n_buckets; start = ends[bucket++]) {
        if (ends[bucket] - start > MOST_INSERTED)
            sort_roughly(keys + start, scratch, ends[bucket] - start);
    }
}

void
tutti_sort_keys(guint64 *keys, gsize n_keys)
{
    if (n_keys > MOST_INSERTED) {
        g_autofree guint64 *scratch = tutti_memory_new_large(n_keys * sizeof *keys);

        sort_roughly(keys, scratch, n_keys);
    }
    sort_by_insertion(keys, n_keys);
}

int
tutti_compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}
