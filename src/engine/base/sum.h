#pragma once

#include <glib.h>

/* A running sum that keeps what rounding would lose. Start it at {0}. */
typedef struct {
    double total, lost;
} TuttiSum;

static inline void
tutti_sum_add(TuttiSum *self, double value)
{
    double total = self->total + value;
    double taken = total - self->total;

    self->lost += (self->total - (total - taken)) + (value - taken);
    self->total = total;
}

static inline double
tutti_sum_get(const TuttiSum *self)
{
    return self->total + self->lost;
}

/* Of the values that are not NaN. All NaN but `count` where there are none. */
typedef struct {
    gsize count;
    double mean, min, max;
    double variance; /* Divided by `count`; exactly 0 where min equals max. */
} TuttiMoments;

TuttiMoments tutti_moments(const double *values, gsize n_values);
