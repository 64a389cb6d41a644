/* Where an entry fails and whether a member overfits. Each result is worked out when it is first
 * asked for, and is borrowed from the analysis. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/inspect/breakdown.h"
#include "engine/inspect/fit-curve.h"

/* The analysis must have a plan. */
const TuttiBreakdown *tutti_entry_find_weak_segments(const TuttiAnalysis *analysis,
                                                     const TuttiEntry *entry, const TuttiRun *run,
                                                     GError **error);

/* By a column of the join's table, or by a `part` of it if it holds dates. This one is the
 * caller's.
 */
TuttiBreakdown *tutti_entry_break_down(const TuttiAnalysis *analysis, const TuttiEntry *entry,
                                       guint column, TuttiDatePart part, GError **error);

/* Along `setting`, or along the number of rows where that is NULL. */
const TuttiFitCurve *tutti_trained_measure_curve(const TuttiAnalysis *analysis,
                                                 const TuttiTrained *trained,
                                                 const TuttiVaried *setting, const TuttiRun *run,
                                                 GError **error);
