/* The best combiner and the best member are both picked on the rows that then judge them, so each
 * score is biased upwards, and the two biases partly cancel. A parametric bootstrap of the picking
 * gives the distribution of the error that is left in their difference. */
#pragma once

#include "engine/inference/interval.h"

typedef struct {
    const TuttiInfluence *influence;
    double gain; /* Its score, with the sign that makes more better. */
} TuttiCandidate;

/* The standard errors by which the best of `first` minus the best of `second` may be better, and
 * worse, than it looks. Both hold TuttiCandidate, the best first. */
TuttiMargins tutti_selection_critical_values(const TuttiSampling *sampling, const GArray *first,
                                             const GArray *second, const TuttiRun *run);
