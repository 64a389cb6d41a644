#include "engine/inference/interval.h"

#include "engine/metrics/counts.h"
#include "engine/metrics/quantile.h"

#include <math.h>

/* Five rows that all favour one side are what a coin gives one time in sixteen. */
#define LEAST_ROWS 6

/* One wild row counts as a rare event seen once. Fewer degrees would allow for more such events
 * than Poisson's law does. */
#define LEAST_DEGREES_BY_TAILS 4

/* The normal quantile for 99%. */
#define FOLDS_DIFFER 2.326

/* (2z² + 1) / 6 for z = 1.96: the standard errors by which a skewness of 1 shifts an interval. */
#define SHIFT_OF_SKEWNESS 1.447

/* The variance with whole folds as units, if they differ more than independent rows can explain;
 * else 0. */
static double
variance_between_folds(const TuttiSampling *sampling, const TuttiInfluence *a,
                       const TuttiInfluence *b, double expected)
{
    double spread = 2 / (9 * (sampling->folds->n_folds - 1.0)), variance = 0;

    for (guint fold = 0; fold < sampling->folds->n_folds; fold++)
        variance += pow(a->of_fold[fold] - b->of_fold[fold], 2);

    /* The cube root of a χ² variable is nearly normal (Wilson and Hilferty). */
    return variance > expected * pow(1 - spread + FOLDS_DIFFER * sqrt(spread), 3) ? variance : 0;
}

static TuttiMargins
student_margins(TuttiMargins normal, double variance, double degrees)
{
    return (TuttiMargins){tutti_student_quantile(normal.worse, degrees) * sqrt(variance),
                          tutti_student_quantile(normal.better, degrees) * sqrt(variance)};
}

TuttiMargins
tutti_interval_margins(const TuttiSampling *sampling, const TuttiInfluence *a,
                       const TuttiInfluence *b, double more_variance, TuttiMargins normal)
{
    double squares = 0, cubes = 0, fourth_powers = 0, degrees = sampling->n_units - 1.0;
    double variance, variance_of_variance, of_folds, shift = 0;
    TuttiMargins margins;

    if (sampling->folds->n_rows < LEAST_ROWS || sampling->n_units < 2)
        return (TuttiMargins){NAN, NAN};
    for (gsize unit = 0; unit < sampling->n_units; unit++) {
        double part = a->of_unit[unit] - b->of_unit[unit], square = part * part;

        squares += square;
        cubes += square * part;
        fourth_powers += square * square;
    }
    variance = squares + a->pseudo_variance + b->pseudo_variance +
               pow(a->pseudo_loss - b->pseudo_loss, 2) + more_variance;

    /* A variance that rests on a few large parts is itself uncertain (Satterthwaite), and a sample
     * mostly holds too little of a long tail, so the truth lies further to that side (the first
     * term of the Edgeworth series). A row that is merely right or wrong has no tail. */
    variance_of_variance = fourth_powers - squares * squares / sampling->n_units;
    if (variance_of_variance > 0 &&
        (sampling->unit_of_row != NULL || !tutti_metric_counts_labels(sampling->metric))) {
        degrees = MIN(degrees,
                      MAX(2 * variance * variance / variance_of_variance, LEAST_DEGREES_BY_TAILS));
        shift = tutti_metric_gain(sampling->metric, cubes / variance * SHIFT_OF_SKEWNESS, 0);
    }
    margins = student_margins(normal, variance, degrees);
    of_folds = sampling->folds_may_differ ? variance_between_folds(sampling, a, b, variance) : 0;
    if (of_folds > 0)
        margins = student_margins(normal, of_folds, MIN(degrees, sampling->folds->n_folds - 1.0));
    return (TuttiMargins){margins.worse + MAX(-shift, 0), margins.better + MAX(shift, 0)};
}
