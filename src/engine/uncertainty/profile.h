/* What is ordinary for one feature, going by the training rows. */
#pragma once

#include "engine/data/rows.h"

typedef struct {
    gboolean has_gaps;

    /* Of a number. The limits lie beyond the range by as much as chance may add to it. */
    double min, max;
    double limits[2];

    /* Of a category. */
    guint8 *counts;   /* How often each level occurs: 0, 1, or 2 for more. */
    gboolean is_open; /* New levels keep coming, as with names of towns, so one more is no news. */
} TuttiProfile;

/* `sample` is of `rows`. A new row of the same kind passes the limits by chance with at most about
 * the probability `risk`. */
TuttiProfile tutti_profile_measure(const TuttiFeature *feature, TuttiRows rows, TuttiRows sample,
                                   double risk);
void tutti_profile_clear(TuttiProfile *self);
