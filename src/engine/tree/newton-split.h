/* The best split of one feature under the second-order gain
 * G_left² / (H_left + λ) + G_right² / (H_right + λ) − G² / (H + λ). */
#pragma once

#include "engine/tree/grower.h"
#include "engine/tree/histogram.h"

/* What a leaf's splits are judged by, in the units of its histogram. */
typedef struct {
    TuttiPacked total;
    double l1, l2;
    double min_gain;
    gint32 min_hessian;     /* On each side; at least 1. */
    double hessian_per_row; /* Rows are not counted, but estimated from their hessians. */
    double hessian_one;     /* A hessian of 1. */
    double noise_gain;      /* What a split at random is expected to gain. */
    gboolean random_thresholds;
    guint64 seed;
} TuttiNewtonTerms;

/* Replaces `best` if `feature`, whose cumulated histogram is `cells`, has a split that gains more.
 */
void tutti_newton_split(const TuttiNewtonTerms *terms, const TuttiPacked *cells,
                        const TuttiCuts *cuts, guint feature, TuttiDivision *best);

/* A sum of gradients, drawn towards 0 by the L1 penalty. */
static inline double
tutti_shrink_gradient(double gradient, double l1)
{
    return gradient > l1 ? gradient - l1 : gradient < -l1 ? gradient + l1 : 0;
}
