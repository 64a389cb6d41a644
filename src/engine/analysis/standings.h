/* Just the scores of an analysis, which are small enough to keep, to tell later how far each has
 * moved. Immutable. */
#pragma once

#include "engine/analysis/analysis.h"

typedef struct TuttiStandings TuttiStandings;

TuttiStandings *tutti_standings_new(const TuttiAnalysis *analysis);

/* Whether a score in one means what it does in the other: they are on the same metric, for the same
 * target, classes and costs. `self` may be NULL. */
gboolean tutti_standings_compare_with(const TuttiStandings *self, const TuttiAnalysis *analysis);

/* The entry's score minus the one that it had; NaN where it had none. */
double tutti_standings_get_move(const TuttiStandings *self, const TuttiEntry *entry);

TuttiStandings *tutti_standings_ref(TuttiStandings *self);
void tutti_standings_unref(TuttiStandings *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiStandings, tutti_standings_unref)
