/* The joins as the user's changes leave them. A left-out row keeps its place, so that row numbers
 * and ids hold, and loses its truth, so that nothing learns from it or is scored on it. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/analysis/changes/change.h"

/* Replaces the analysis's two joins, which are those of its files, by changed ones. */
gboolean tutti_analysis_apply_changes(TuttiAnalysis *self, GError **error);
