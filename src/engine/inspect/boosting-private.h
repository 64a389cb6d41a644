#pragma once

#include "engine/inspect/boosting.h"
#include "engine/inspect/study-private.h"
#include "engine/learners/trees/boosted.h"
#include "engine/metrics/scores.h"

struct TuttiBoosting {
    const TuttiBoosted *boosted;
    TuttiSample shown; /* The training rows that are drawn: all, or a sample. */
    TuttiRouter *shown_router;
    guint natural_features[2];

    /* AdaBoost only. Each array is by round, and each round's weights sum to 1. */
    float *shown_weights;
    guint n_heaviest;
    guint32 *heaviest_rows; /* Of all training rows, the heaviest first. */
    double *heaviest_weights;
    double *class_shares; /* Of the weight. The even start comes before round 1. */
};

/* AdaBoost.R2 keeps a first round even if it is no better than chance, and then stops. */
gboolean tutti_boosting_kept_weak_round(const TuttiBoosted *boosted);

/* The passes that fill a new study, in order. Each may stop early once `run` is cancelled. */
void tutti_boosting_measure_errors(TuttiStudy *study, const TuttiRun *run);
void tutti_boosting_follow_weights(TuttiStudy *study, const TuttiRun *run);
void tutti_boosting_find_natural_features(TuttiStudy *study, const TuttiRun *run);
