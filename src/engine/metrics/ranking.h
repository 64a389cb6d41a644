/* The rows of one class and the others, each sorted by the probability of that class, so that what
 * any threshold leads to is known at once. */
#pragma once

#include "engine/metrics/actions.h"

typedef struct TuttiRanking TuttiRanking;

/* Every row must have a truth and a prediction. A label alone counts as probability 1. The result
 * is one block, for g_free(). */
TuttiRanking *tutti_ranking_new(const TuttiTarget *target, const TuttiPredictions *predictions,
                                guint class_index);

/* Of acting on the rows whose probability is `threshold` or more. */
TuttiActions tutti_ranking_act(const TuttiRanking *self, double threshold);

/* Of acting on as many of the most probable rows as `capacity` allows, without parting ties. */
TuttiActions tutti_ranking_act_on_top(const TuttiRanking *self, guint64 capacity);

typedef struct {
    double threshold;
    TuttiActions actions;
} TuttiStep;

/* TuttiStep, as the threshold falls from acting on no row, where it is NaN, to acting on all. A few
 * thousand at most. */
GArray *tutti_ranking_trace(const TuttiRanking *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiRanking, g_free)
