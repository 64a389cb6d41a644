#pragma once

#include "engine/learners/trees/boosted.h"
#include "engine/studies/boosting.h"
#include "engine/studies/study-private.h"

struct TuttiBoosting {
    const TuttiBoosted *boosted;
    TuttiSample shown; /* The training rows that are drawn: all, or a sample. */
    TuttiBins *shown_bins;
    double *typical; /* Each feature's median or commonest code among them; NaN where unused. */

    /* AdaBoost only. Each array is by round, and each round's weights sum to 1. */
    float *shown_weights;
    guint n_heaviest;
    guint32 *heaviest_rows; /* Of all training rows, the heaviest first. */
    double *heaviest_weights;
    double *class_shares; /* Of the weight. The even start comes before round 1. */
};

/* AdaBoost.R2 keeps a first round even if it is no better than chance, and then stops. */
gboolean tutti_boosting_kept_weak_round(const TuttiBoosted *boosted);

/* The two passes that fill a new study. Both may stop early once `run` is cancelled. */
void tutti_boosting_measure_errors(TuttiStudy *study, const TuttiRun *run);
void tutti_boosting_follow_weights(TuttiStudy *study, const TuttiRun *run);

/* What the first `round` rounds answer for each of the rows: a value, or a class's number. */
double *tutti_boosting_answers_new(const TuttiStudy *study, guint round, const TuttiBins *bins,
                                   const TuttiRun *run);
