/* What the boosting learners build a model with. */
#pragma once

#include "engine/learners/trees/boosted.h"

/* With room for `max_rounds`, and with `start` all 0. `n_classes` is 0 for numbers. */
TuttiBoosted *tutti_boosted_new(TuttiScheme scheme, guint n_classes, guint n_features,
                                guint max_rounds);

/* A further round, whose trees are empty. */
TuttiRound *tutti_boosted_open_round(TuttiBoosted *self);
void tutti_boosted_keep_rounds(TuttiBoosted *self, guint n_rounds);

/* Records why boosting ended with the present rounds, and says so in the notes. */
void tutti_boosted_stop(TuttiBoosted *self, TuttiStop stop);
