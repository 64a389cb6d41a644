/* How often intervals cover the truth. Samples are drawn from a large population, on which the true
 * differences are then measured. */
#pragma once

#include "scenario.h"

typedef struct {
    double covered; /* The share of samples. */
    double
        width; /* Beside the narrowest intervals of the same shape that would have covered 95%. */
    double misled; /* The share of samples in which the truth was worse than the whole interval. */
} Coverage;

typedef struct {
    Recipe recipe;       /* Of one sample. */
    gboolean undeclared; /* Its groups show only in its folds. */
} Design;

/* Of the verdict's interval, for the pair that it reports, and of the first member's against the
 * baseline. The result follows from the recipe's seed. */
void coverage_measure(Design design, TuttiMetric metric, int n_samples, Coverage *verdict,
                      Coverage *baseline);
