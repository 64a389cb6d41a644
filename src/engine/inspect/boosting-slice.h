/* A slice of a boosted model after any round, under its training rows. */
#pragma once

#include "engine/inspect/boosting.h"

/* The model of the shown features alone: the study's own where the data has no others, or else
 * `recipe` fitted again on the rows that the study shows. */
TuttiModel *tutti_boosting_dup_narrowed(const TuttiStudy *study, const TuttiRecipe *recipe,
                                        TuttiFeaturePair shown, const TuttiRun *run,
                                        GError **error);

/* What that `model` predicts after `round`, or after its last. AdaBoost's dots are sized by the
 * weights that this very model gives them, over an even share, and the heaviest come last. */
TuttiSlice tutti_boosting_slice(const TuttiStudy *study, const TuttiBoosted *model,
                                TuttiFeaturePair shown, guint round, TuttiSliceFit *fit,
                                const TuttiRun *run);
