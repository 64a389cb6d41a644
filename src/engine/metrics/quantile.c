#include "engine/metrics/quantile.h"

#include <math.h>

#define MOST_DEGREES 2000

/* P(|T| < √degrees × tan(angle)), which for whole degrees of freedom is a finite sum. */
static double
student_coverage(double angle, guint degrees)
{
    double cosine = cos(angle), term = degrees % 2 == 1 ? cosine : 1, sum = 0;

    for (guint power = degrees % 2; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return degrees % 2 == 1 ? (angle + sin(angle) * sum) / G_PI_2 : sin(angle) * sum;
}

double
tutti_student_quantile(double normal, double degrees_of_freedom)
{
    double coverage = erf(normal / G_SQRT2), low = 0, high = G_PI_2;
    guint degrees;

    if (!(degrees_of_freedom < MOST_DEGREES))
        return normal;
    degrees = (guint)MAX(round(degrees_of_freedom), 1);
    for (int step = 0; step < 40; step++) {
        double middle = (low + high) / 2;

        *(student_coverage(middle, degrees) < coverage ? &low : &high) = middle;
    }
    return sqrt(degrees) * tan(high);
}
