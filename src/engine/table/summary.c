#include "engine/table/summary.h"

#include "engine/base/sum.h"

#include <math.h>

#define SIGN_BIT (G_GUINT64_CONSTANT(1) << 63)
#define RADIX_BITS 11
#define RADIX (1 << RADIX_BITS)

typedef union {
    double value;
    guint64 bits;
} Pun;

/* Keys rise as the values do. */
static guint64
to_key(double value)
{
    Pun pun = {.value = value + 0.0};

    return (pun.bits & SIGN_BIT) != 0 ? ~pun.bits : pun.bits | SIGN_BIT;
}

static double
from_key(guint64 key)
{
    return (Pun){.bits = (key & SIGN_BIT) != 0 ? key & ~SIGN_BIT : ~key}.value;
}

/* A radix sort, several times as fast as qsort() on millions. Returns the array with the result. */
static guint64 *
sort_keys(guint64 *keys, guint64 *spare, gsize n_keys)
{
    for (int shift = 0; shift < 64; shift += RADIX_BITS) {
        guint32 starts[RADIX + 1] = {0};
        guint64 *sorted = spare;

        for (gsize i = 0; i < n_keys; i++)
            starts[(keys[i] >> shift) % RADIX + 1]++;
        if (starts[(keys[0] >> shift) % RADIX + 1] == n_keys)
            continue;
        for (int digit = 0; digit < RADIX; digit++)
            starts[digit + 1] += starts[digit];
        for (gsize i = 0; i < n_keys; i++)
            sorted[starts[(keys[i] >> shift) % RADIX]++] = keys[i];
        spare = keys;
        keys = sorted;
    }
    return keys;
}

static void
summarize_numbers(TuttiSummary *self, const TuttiColumn *column)
{
    TuttiMoments moments = tutti_moments(column->numbers, column->n_rows);
    g_autofree guint64 *keys = g_new0(guint64, 2 * moments.count);
    const guint64 *sorted;
    gsize n = 0;

    if (moments.count == 0)
        return;
    for (gsize row = 0; row < column->n_rows; row++)
        if (!isnan(column->numbers[row]))
            keys[n++] = to_key(column->numbers[row]);
    sorted = sort_keys(keys, keys + n, n);
    for (gsize i = 0; i < n; i++)
        self->n_distinct += i == 0 || sorted[i] != sorted[i - 1];
    self->median = from_key(sorted[(n - 1) / 2]) / 2 + from_key(sorted[n / 2]) / 2;
    self->mean = moments.mean;
    self->min = moments.min;
    self->max = moments.max;
}

static void
summarize_levels(TuttiSummary *self, const TuttiColumn *column)
{
    g_autofree gsize *counts = g_new0(gsize, column->n_levels + 1);

    for (gsize row = 0; row < column->n_rows; row++)
        if (column->codes[row] >= 0)
            counts[column->codes[row]]++;
    self->n_distinct = column->n_levels;
    for (; self->n_top < MIN(column->n_levels, TUTTI_SUMMARY_TOP_LEVELS); self->n_top++) {
        guint best = 0;

        for (guint level = 1; level < column->n_levels; level++)
            if (counts[level] > counts[best])
                best = level;
        self->top[self->n_top].label = column->levels[best];
        self->top[self->n_top].count = counts[best];
        counts[best] = 0;
    }
}

TuttiSummary
tutti_column_summarize(const TuttiColumn *column)
{
    TuttiSummary summary = {
        column->n_rows - column->n_missing, column->n_missing, 0, NAN, NAN, NAN, NAN};

    if (column->numbers != NULL)
        summarize_numbers(&summary, column);
    else
        summarize_levels(&summary, column);
    return summary;
}

TuttiFigure
tutti_format_date(double seconds)
{
    g_autoptr(GDateTime) date =
        fabs(seconds) < 1e12 ? g_date_time_new_from_unix_utc((gint64)floor(seconds)) : NULL;
    g_autofree char *text = NULL;
    TuttiFigure figure = {"–"};

    if (date != NULL) {
        text = g_date_time_format(date, fmod(floor(seconds), 86400) == 0 ? "%F" : "%F %T");
        g_strlcpy(figure.text, text, sizeof figure.text);
    }
    return figure;
}

/* The least of 1, 2 or 5 times a power of ten that is at least `least`. */
static double
round_width(double least)
{
    double power = pow(10, floor(log10(least))), ratio = least / power;

    return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

TuttiDistribution
tutti_distribution(const double *values, gsize n_values)
{
    TuttiMoments moments = tutti_moments(values, n_values);
    TuttiDistribution self = {0};
    double n_wanted = CLAMP(2 * sqrt(moments.count), 5, TUTTI_HISTOGRAM_MAX_BINS - 4);
    double least = moments.max / n_wanted - moments.min / n_wanted;
    gboolean whole = TRUE;

    if (moments.count == 0)
        return self;
    for (gsize i = 0; i < n_values && whole; i++)
        whole = isnan(values[i]) || values[i] == floor(values[i]);
    if (least < G_MINDOUBLE || (whole && least <= 1)) {
        self.width = 1;
        self.start = moments.min - 0.5;
    } else {
        self.width = round_width(least);
        self.start = floor(moments.min / self.width) * self.width;
    }
    for (gsize i = 0; i < n_values; i++) {
        int bin = tutti_distribution_find_bin(&self, values[i]);

        if (bin < 0)
            continue;
        self.counts[bin]++;
        self.n_bins = MAX(self.n_bins, (guint)bin + 1);
    }
    return self;
}
