/* Trains on one table and applies to another. */
#pragma once

#include "engine/analysis/apply.h"
#include "engine/base/random.h"
#include "support/support.h"

/* Takes `text`. */
TuttiTable *trial_read(GString *text);

/* One learner on `target`; grouped by `groups`, or shuffled where that is NULL. */
TuttiAnalysis *trial_train(TuttiTable *table, const char *target, const char *learner,
                           const char *groups);

/* The first member, which must succeed. */
TuttiApplied trial_apply(const TuttiAnalysis *analysis, TuttiTable *table, double level);
