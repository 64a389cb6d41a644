/* What a column holds, at a glance. For the counts of all its levels, see levels.h. */
#pragma once

#include "engine/base/format.h"
#include "engine/table/table.h"

#define TUTTI_SUMMARY_TOP_LEVELS 5

typedef struct {
    gsize count, n_missing, n_distinct; /* `count` leaves out the missing. */
    /* Of numbers and dates, else NaN. */
    double mean, min, median, max;
    /* Of categories and text: the commonest first. The labels belong to the column. */
    guint n_top;
    struct {
        const char *label;
        gsize count;
    } top[TUTTI_SUMMARY_TOP_LEVELS];
} TuttiSummary;

TuttiSummary tutti_column_summarize(const TuttiColumn *column);

/* A date column's value, as 2024-01-31, with the time of day if it has one. */
TuttiFigure tutti_format_date(double seconds);

#define TUTTI_HISTOGRAM_MAX_BINS 64

/* Bin `i` counts the values from `start + i * width` up to the next bin. */
typedef struct {
    double start, width;
    guint n_bins; /* 0 where there are no values. */
    gsize counts[TUTTI_HISTOGRAM_MAX_BINS];
} TuttiDistribution;

/* Bins of a round width; a few whole numbers get a bin each, centred on them. NaN is left out. */
TuttiDistribution tutti_distribution(const double *values, gsize n_values);

/* -1 for NaN. The nudge keeps 0.3 in the bin that starts at 3 × 0.1. */
static inline int
tutti_distribution_find_bin(const TuttiDistribution *self, double value)
{
    double place = value / self->width - self->start / self->width + 1e-9;

    return isnan(place) ? -1 : (int)CLAMP(place, 0, TUTTI_HISTOGRAM_MAX_BINS - 1);
}
