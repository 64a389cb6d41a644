/* The losses of gradient boosting, squared error and log loss, as their slopes at running scores.
 */
#pragma once

#include "engine/learners/trees/binned.h"
#include "engine/tree/newton.h"

typedef struct {
    gsize n_rows;
    guint n_classes, n_scores;
    const double *values;
    const gint32 *classes;
    const float *weights;
    double per_unit;      /* Regression: scales the gradients into the range of a float. */
    float hessian_factor; /* For more than two classes. */
    const double *scores; /* By score, then row. */
    float *probabilities; /* Likewise, for more than two classes. */
} TuttiLoss;

/* Call once a round: the slopes of all its trees are taken at the scores it began with. */
void tutti_loss_begin_round(const TuttiLoss *self, guint n_threads);

void tutti_loss_find_slopes(const TuttiLoss *self, guint score, TuttiSlope *slopes,
                            guint n_threads);

/* The weighted sum of the loss of `predictions`, which are by row. */
double tutti_loss_measure(const TuttiBinned *binned, const double *predictions);
