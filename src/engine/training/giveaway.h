/* Finds a column that by itself nearly tells the target, whatever the shape of the relation.
 *
 * A sample of rows is sorted by the column. If neighbours then have nearly the same target, far
 * more so than any two rows do, the column gives the target away. */
#pragma once

#include "engine/metrics/target.h"

typedef struct TuttiProbe TuttiProbe;

TuttiProbe *tutti_probe_new(const TuttiTarget *target);
gboolean tutti_probe_gives_away(const TuttiProbe *self, const TuttiColumn *column);
void tutti_probe_free(TuttiProbe *self);

/* Whether the column has one value for each class and no other, or equals a numeric target or its
 * logarithm, on all rows. */
gboolean tutti_column_repeats_target(const TuttiColumn *column, const TuttiTarget *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiProbe, tutti_probe_free)
