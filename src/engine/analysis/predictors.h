/* Which entries of an analysis can answer for new rows, and their predictors. A trained member's
 * final model is fitted when it is first needed. */
#pragma once

#include "engine/analysis/analysis.h"

/* Whether the entry, or one of its voters, came from `source`. */
gboolean tutti_entry_draws_on(const TuttiAnalysis *analysis, const TuttiEntry *entry,
                              TuttiSource source);

/* A trained member has one, and so has a combiner of only such members. */
gboolean tutti_entry_has_predictor(const TuttiAnalysis *analysis, const TuttiEntry *entry);
TuttiPredictor *tutti_entry_dup_predictor(const TuttiAnalysis *analysis, const TuttiEntry *entry,
                                          const TuttiRun *run, GError **error);

/* Whether some final models are still to be fitted, and doing so. */
gboolean tutti_analysis_lacks_predictors(const TuttiAnalysis *self);
gboolean tutti_analysis_fit_predictors(const TuttiAnalysis *self, const TuttiRun *run,
                                       GError **error);
