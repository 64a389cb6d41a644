#include "engine/base/sum.h"

#include <math.h>

TuttiMoments
tutti_moments(const double *values, gsize n_values)
{
    TuttiMoments moments = {.min = INFINITY, .max = -INFINITY};
    TuttiSum sum = {0}, squares = {0};

    for (gsize i = 0; i < n_values; i++) {
        if (isnan(values[i]))
            continue;
        moments.count++;
        moments.min = MIN(moments.min, values[i]);
        moments.max = MAX(moments.max, values[i]);
        tutti_sum_add(&sum, values[i]);
    }
    if (moments.count == 0)
        return (TuttiMoments){0, NAN, NAN, NAN, NAN};

    /* Rounding could put the mean of equal values beside them. */
    moments.mean = CLAMP(tutti_sum_get(&sum) / moments.count, moments.min, moments.max);
    for (gsize i = 0; i < n_values; i++) {
        double deviation = values[i] - moments.mean;

        if (!isnan(deviation))
            tutti_sum_add(&squares, deviation * deviation);
    }
    moments.variance = tutti_sum_get(&squares) / moments.count;
    return moments;
}
