#include "engine/metrics/quantile.h"

#include "engine/base/random.h"
#include "engine/metrics/gram.h"
#include "engine/metrics/sort.h"

#include <math.h>

#define MOST_DEGREES 2000
#define N_DRAWS 8000

/* A variance this small beside those it was subtracted from is rounding. */
#define NO_VARIANCE 1e-10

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

/* The lower Cholesky factor. A variable that follows from the earlier ones gets no column. */
static double *
factorize(const double *covariance, guint size)
{
    double *factor = g_new0(double, size *size);

    for (guint j = 0; j < size; j++) {
        const double *own = factor + j * size;
        double rest = covariance[j * size + j] - tutti_dot(own, own, j);

        for (guint i = j; rest > NO_VARIANCE * covariance[j * size + j] && i < size; i++)
            factor[i * size + j] =
                (covariance[i * size + j] - tutti_dot(factor + i * size, own, j)) / sqrt(rest);
    }
    return factor;
}

double
tutti_simultaneous_quantile(const double *covariance, guint size, double level)
{
    g_autofree double *factor = factorize(covariance, size);
    g_autofree double *independent = g_new(double, size);
    g_autofree double *scales = g_new(double, size);
    g_autofree double *largest = g_new0(double, N_DRAWS);
    TuttiRandom random = {1};

    for (guint i = 0; i < size; i++)
        scales[i] = covariance[i * size + i] > 0 ? 1 / sqrt(covariance[i * size + i]) : 0;

    /* The mirror image of a draw is as likely as the draw, so each serves twice. */
    for (int draw = 0; draw < N_DRAWS; draw += 2) {
        for (guint i = 0; i < size; i++) {
            double drawn;

            independent[i] = tutti_random_normal(&random);
            drawn = tutti_dot(factor + i * size, independent, i + 1) * scales[i];
            largest[draw] = MAX(largest[draw], drawn);
            largest[draw + 1] = MAX(largest[draw + 1], -drawn);
        }
    }
    qsort(largest, N_DRAWS, sizeof *largest, tutti_compare_doubles);
    return largest[(int)(level * N_DRAWS)];
}
