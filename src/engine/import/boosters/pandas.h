#pragma once

#include "engine/import/boosters/booster.h"
#include "engine/table/table.h"

/* For each feature, the names of its codes, borrowed from the booster; NULL where it has none.
 * `columns` has each feature's column in `table`, or -1. */
char ***tutti_booster_find_levels(const TuttiBooster *self, const TuttiTable *table,
                                  const int *columns, GError **error);
