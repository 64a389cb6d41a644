/* Whether rows that belong together have more alike targets than chance explains.
 *
 * Pairs of such rows are drawn, and the distance between their targets is compared with what it is
 * once the targets are shuffled. Likeness is the share by which it is less: about the intraclass
 * correlation for groups, and the autocorrelation for neighbours. Both functions give 0 where it is
 * too slight to matter, or where any of the shuffles does as well. */
#pragma once

#include "engine/validation/keyed.h"

/* Of rows in the same tie. The ties must have been shuffled. */
double tutti_likeness_in_groups(const TuttiTarget *target, const TuttiSorted *groups);

/* Of each row and the next in its tie, beyond the likeness of any two rows of that tie. */
double tutti_likeness_of_neighbours(const TuttiTarget *target, const TuttiSorted *series);
