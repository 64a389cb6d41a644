/* Scores new rows that came with their truth. */
#pragma once

#include "engine/analysis/apply.h"

/* `applied` has its answers and intervals. `is_outputs` tells that its rows are those of a file
 * of predictions. A column that cannot be read as the target is not
 * scored, and is no fault: it may be a placeholder. */
TuttiNewScore tutti_applied_score(const TuttiApplied *applied, const TuttiAnalysis *analysis,
                                  gboolean is_outputs, GPtrArray *notes, const TuttiRun *run);
