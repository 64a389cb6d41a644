#include "engine/validation/range.h"

#include <math.h>

#define MOST_DECIMALS 9
#define SMALL 1e-3

double
tutti_measure_rounding(const double *values, gsize n_values)
{
    double scale = 1, greatest = 0;

    /* The decimals of very small numbers start far behind the point. */
    for (gsize i = 0; i < n_values && greatest < SMALL; i++)
        greatest = fmax(greatest, fabs(values[i]));
    while (greatest > 0 && greatest * scale < SMALL)
        scale *= 10;
    for (gsize i = 0, n_decimals = 0; i < n_values && n_decimals < MOST_DECIMALS;) {
        if (fabs(values[i] * scale - rint(values[i] * scale)) > 1e-6) {
            scale *= 10;
            n_decimals++;
        } else {
            i++;
        }
    }
    return 0.5 / scale;
}

TuttiRange
tutti_range_around(double value, double slack, double relative_slack)
{
    slack = MAX(slack, relative_slack * fabs(value)) * (1 + 1e-6);
    return (TuttiRange){value - slack, value + slack};
}

TuttiRange
tutti_range_divide(TuttiRange a, TuttiRange b)
{
    double corners[] = {a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high};

    if (b.low <= 0 && b.high >= 0 && (b.low < b.high || (a.low <= 0 && a.high >= 0)))
        return (TuttiRange){-INFINITY, INFINITY};
    return (TuttiRange){MIN(MIN(corners[0], corners[1]), MIN(corners[2], corners[3])),
                        MAX(MAX(corners[0], corners[1]), MAX(corners[2], corners[3]))};
}
