/* A model file numbers its classes and does not name them. */
#pragma once

#include "engine/import/boosters/replay.h"

/* Writes the target's class for each of the model's to `classes`: sorted order, as the libraries'
 * scikit-learn wrappers have it, unless the predictions plainly say otherwise. FALSE where they
 * support no order, and `classes` is only a guess. `replay` is finished. */
gboolean tutti_replay_find_classes(const TuttiReplay *replay, guint *classes);

/* Whether the target's classes are 0, 1, 2…, which leaves nothing to find. */
gboolean tutti_classes_are_codes(const TuttiTarget *target);

/* Whether the model errs less than the baseline does, by more than a trifle. */
gboolean tutti_replay_beats_baseline(const TuttiReplay *replay, const guint *classes);
