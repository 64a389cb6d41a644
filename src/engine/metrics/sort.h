/* A radix sort: several times as fast as qsort() on the million numbers that an AUC ranks. */
#pragma once

#include <glib.h>

/* A key that sorts as `value` does. */
static inline guint64
tutti_sort_key(double value)
{
    union {
        double value;
        guint64 bits;
    } both = {value + 0.0}; /* The sum turns −0 into 0. */

    return both.bits ^ (both.bits >> 63 ? G_MAXUINT64 : G_GUINT64_CONSTANT(1) << 63);
}

/* The value that has this key. */
static inline double
tutti_sort_value(guint64 key)
{
    union {
        guint64 bits;
        double value;
    } both = {key ^ (key >> 63 ? G_GUINT64_CONSTANT(1) << 63 : G_MAXUINT64)};

    return both.value;
}

/* Ascending, in place. */
void tutti_sort_keys(guint64 *keys, gsize n_keys);

/* For qsort(), which suits short lists. */
int tutti_compare_doubles(const void *a, const void *b);
