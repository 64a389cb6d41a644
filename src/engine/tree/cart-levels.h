/* Keeps a category of many levels from winning splits by chance. With few rows in each, the means
 * of its levels differ widely whatever the target, and the best grouping of them fits that noise.
 */
#pragma once

#include "engine/tree/cart-tally.h"

typedef struct {
    double factor;   /* For the gain of a split on the feature, up to 1. 0 rules the split out. */
    gboolean proves; /* That the feature matters, beyond any chance. */
} TuttiCredibility;

/* FALSE where the leaf has too few rows to tell the feature's levels from chance. */
gboolean tutti_cart_may_split_levels(const TuttiCartLeaf *leaf, guint feature);

/* The factor is 0 too where no split on the feature could gain `to_beat`. */
TuttiCredibility tutti_cart_judge_levels(const TuttiTally *tally, double to_beat);
