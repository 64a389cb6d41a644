#pragma once

#include "engine/metrics/scores.h"

/* A tie in votes goes to the larger summed probability, then to the first class. */
static inline guint
tutti_vote_winner(const double *votes, const double *sums, guint n_classes)
{
    guint top = 0;

    for (guint k = 1; k < n_classes; k++)
        if (votes[k] > votes[top] || (votes[k] == votes[top] && sums[k] > sums[top]))
            top = k;
    return top;
}
