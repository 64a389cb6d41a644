/* Finds a column that by itself nearly tells the target, whatever the shape of the relation.
 *
 * A sample of rows is sorted by the column. If neighbours then have nearly the same target, far
 * more so than any two rows do, the column gives the target away. */
#pragma once

#include "engine/data/dataset.h"

typedef struct TuttiGiveawayTest TuttiGiveawayTest;

TuttiGiveawayTest *tutti_giveaway_test_new(const TuttiTarget *target);
gboolean tutti_giveaway_test_flags(const TuttiGiveawayTest *self, const TuttiColumn *column);

/* The shuffled rows that it looks at, about as many of each class. */
TuttiRows tutti_giveaway_test_sample(const TuttiGiveawayTest *self);
void tutti_giveaway_test_free(TuttiGiveawayTest *self);

/* Whether the column has one value for each class and no other, or equals a numeric target or its
 * logarithm, on all rows. */
gboolean tutti_column_repeats_target(const TuttiColumn *column, const TuttiTarget *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiGiveawayTest, tutti_giveaway_test_free)
