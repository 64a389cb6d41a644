/* How far off one row's prediction is, for finding the worst. */
#pragma once

#include "engine/metrics/scores.h"

/* For numbers, the truth minus the prediction. For classes, up to 1 where the answer is right and
 * above 1 where it is wrong, and within each the larger, the less likely the truth was thought. */
static inline double
tutti_row_error(const TuttiTarget *target, const TuttiPredictions *predictions, gsize row)
{
    if (target->n_classes == 0)
        return target->values[row] - predictions->values[row];

    const double *chances = tutti_predictions_row(predictions, row);

    return 2 * (predictions->labels[row] != target->classes[row]) +
           (chances != NULL ? 1 - chances[target->classes[row]] : 0);
}
