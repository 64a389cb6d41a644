#pragma once

#include "engine/import/join/join.h"

/* The classes of these changed joins become those that a kept row has or is predicted to have.
 * `names` are what their targets' classes stand for: the files' own first, then any new ones.
 * With `keep_own` the files' own all stay. */
void tutti_joins_settle_classes(TuttiJoin *const *joins, guint n_joins, const GPtrArray *names,
                                gboolean keep_own);
