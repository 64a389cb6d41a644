/* What a combiner learns from. It fits n_folds + 1 models, numbered in this order: for each fold
 * one that has not seen it, and then the final one, on all rows. */
#pragma once

#include "engine/data/folds.h"
#include "engine/metrics/scores.h"

typedef struct {
    guint n_voters;
    const TuttiPredictions **of; /* For each voter, on the same rows. */
} TuttiVoters;

/* Every row has a fold and all predictions, and no fold is empty. */
typedef struct {
    TuttiVoters voters;
    const TuttiTarget *target;
    const TuttiFolds *folds;
    TuttiMetric metric;
    const double *manual_weights; /* For each voter. */
} TuttiFitting;

/* Whether the model numbered `fit` may learn from the rows of `fold`. */
static inline gboolean
tutti_fit_learns_from(const TuttiFolds *folds, guint fit, guint fold)
{
    return folds->ordered ? fold < fit : fold != fit;
}

/* `by_fold` has `width` totals for each fold. Adds to `by_fit`, which has as many for each model,
 * those of the folds that the model may learn from. */
void tutti_fits_gather(const TuttiFolds *folds, const double *by_fold, gsize width, double *by_fit);

static inline double
tutti_weights_total(const double *weights, guint n_voters)
{
    double total = 0;

    for (guint voter = 0; voter < n_voters; voter++)
        total += weights[voter];
    return total;
}

/* None is negative, and they can be normalised. */
gboolean tutti_weights_are_usable(const double *weights, guint n_voters);
