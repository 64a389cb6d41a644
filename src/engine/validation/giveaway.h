/* Finds a column that by itself nearly tells the target, whatever the shape of the relation.
 *
 * A sample of rows is sorted by the column. If neighbours then have nearly the same target, far
 * more so than any two rows do, the column gives the target away. */
#pragma once

#include "engine/data/target.h"

typedef struct TuttiGiveawayTest TuttiGiveawayTest;

TuttiGiveawayTest *tutti_giveaway_test_new(const TuttiTarget *target);
gboolean tutti_giveaway_test_flags(const TuttiGiveawayTest *self, const TuttiColumn *column);
void tutti_giveaway_test_free(TuttiGiveawayTest *self);

/* Whether the column has one value for each class and no other, or equals a numeric target or its
 * logarithm, on all rows. */
gboolean tutti_column_repeats_target(const TuttiColumn *column, const TuttiTarget *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiGiveawayTest, tutti_giveaway_test_free)
