#pragma once

#include "engine/import/boosters/features.h"
#include "engine/model/ensemble.h"

/* Up to `most_trees` of the booster's first trees, node for node, on the features of the map's
 * schema. */
gboolean tutti_booster_build_trees(const TuttiFeatureMap *map, guint most_trees,
                                   TuttiEnsemble *ensemble, GError **error);

/* Turns one row's sums into the library's predictions, one for each score, in place. */
void tutti_booster_finish_row(const TuttiBooster *booster, double *scores);
