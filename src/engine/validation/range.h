/* A written number stands for all the numbers that round to it. */
#pragma once

#include <glib.h>

typedef struct {
    double low, high;
} TuttiRange;

/* Half of the last decimal place that the values use. */
double tutti_measure_rounding(const double *values, gsize n_values);

/* As far to each side as the greater of the two slacks. */
TuttiRange tutti_range_around(double value, double slack, double relative_slack);
TuttiRange tutti_range_divide(TuttiRange a, TuttiRange b);

/* 1 where they do not overlap. The range of a missing value misses nothing. */
static inline guint
tutti_ranges_miss(TuttiRange a, TuttiRange b)
{
    return (b.high < a.low) | (b.low > a.high);
}
