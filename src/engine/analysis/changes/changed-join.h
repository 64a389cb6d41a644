/* The joins as the user's changes leave them. A left-out row keeps its place, so that row numbers
 * and ids hold, and loses its truth, so that nothing learns from it or is scored on it. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/analysis/changes/change.h"

/* Replaces the analysis's two joins, which are those of its files, by changed ones. */
gboolean tutti_analysis_apply_changes(TuttiAnalysis *self, GError **error);

/* The scored join as `settings` would leave it, long before their analysis is ready. NULL where
 * they have other files, or their changes do not fit. */
TuttiJoin *tutti_analysis_preview_changes(const TuttiAnalysis *self, TuttiSettings *settings);

/* Fails for a column that predictions were read from or matched by, before any change. */
gboolean tutti_join_check_correctable(const TuttiJoin *self, const TuttiSettings *settings,
                                      int column, GError **error);

/* Adds to `notes` how many rows are left out, cells corrected and changes lapsed. */
void tutti_analysis_note_changes(const TuttiAnalysis *self, GPtrArray *notes);

/* New rows are all predicted, so this says how many of them a condition would have left out. */
void tutti_analysis_note_new_rows(const TuttiAnalysis *self, const TuttiTable *rows,
                                  GPtrArray *notes);
