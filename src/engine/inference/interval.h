/* Paired intervals for the difference between two scores. */
#pragma once

#include "engine/inference/influence.h"

/* Each end of a 95% interval aims to miss 2% of the time, which leaves a point for what the
 * approximations lose. The normal quantile goes with it. */
#define TUTTI_MISSED_BY_ONE_END 0.02
#define TUTTI_NORMAL_OF_ONE_END 2.053748910631823

/* How far an interval reaches from its estimate, towards a worse score and towards a better one. */
typedef struct {
    double worse, better;
} TuttiMargins;

/* For the score of `a` minus that of `b`, where `normal` standard errors would do in a large
 * sample. `more_variance` is what their influence does not show. NaN where there are too few rows
 * to tell. */
TuttiMargins tutti_interval_margins(const TuttiSampling *sampling, const TuttiInfluence *a,
                                    const TuttiInfluence *b, double more_variance,
                                    TuttiMargins normal);
