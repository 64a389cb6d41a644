/* Which of two classes is acted on, what acting wrongly costs, and whose probabilities are
 * calibrated. */
#pragma once

#include "engine/analysis/analysis.h"

/* Costs above 0, or both 0 for none. Answers then follow the least cost again. */
void tutti_edit_costs(TuttiSettings *settings, TuttiCosts costs);
/* These two keep the costs, for the score. A capacity of 0 leaves the threshold to Tutti again. */
void tutti_edit_threshold(TuttiSettings *settings, double threshold);
void tutti_edit_capacity(TuttiSettings *settings, guint64 n_rows);

void tutti_edit_calibrated(TuttiSettings *settings, const char *member, gboolean on);

/* The settings', where the target has two classes; else none. */
TuttiActionPolicy tutti_analysis_policy(const TuttiAnalysis *self);

/* Fills the request's policy, its positive class and, unless a stored comparison is being restored,
 * the predictions for the training rows, which the caller clears. `notes` say what was decided. */
gboolean tutti_analysis_request_rules(const TuttiAnalysis *self, gboolean is_stored,
                                      TuttiComparisonRequest *request, GPtrArray *notes,
                                      const TuttiRun *run, GError **error);
