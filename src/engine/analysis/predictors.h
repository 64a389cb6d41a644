/* Which entries of an analysis can answer for new rows, and their predictors. A trained member's
 * final model is fitted when it is first needed. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/data/rows.h"

/* Whether the entry, or one of its voters, came from `source`. */
gboolean tutti_entry_draws_on(const TuttiAnalysis *analysis, const TuttiEntry *entry,
                              TuttiSource source);

/* As tutti_source_id(), for users. To them a model file is imported, though it predicts as a
 * trained member does. */
const char *tutti_entry_source_id(const TuttiAnalysis *analysis, const TuttiEntry *entry);

/* A trained member has one, and so has a combiner of only such members. */
gboolean tutti_entry_has_predictor(const TuttiAnalysis *analysis, const TuttiEntry *entry);
TuttiPredictor *tutti_entry_dup_predictor(const TuttiAnalysis *analysis, const TuttiEntry *entry,
                                          const TuttiRun *run, GError **error);

/* The predictor that gave the entry's answer for the scored row at `position` of the comparison. It
 * has not seen that row. A fold's model that was dropped is fitted again. */
TuttiPredictor *tutti_entry_dup_fold_predictor(const TuttiAnalysis *analysis,
                                               const TuttiEntry *entry, gsize position,
                                               const TuttiRun *run, GError **error);

/* The plan's split that holds out the scored row at `position`. */
guint tutti_analysis_split_of(const TuttiAnalysis *self, gsize position);

/* Up to `most` of the scored rows, as a TuttiSample for each fold predictor: rows of the join's
 * table, and their positions in the comparison. The first split comes first. */
GArray *tutti_analysis_list_parts(const TuttiAnalysis *self, gsize most);

/* Whether some final models are still to be fitted, and doing so. */
gboolean tutti_analysis_lacks_predictors(const TuttiAnalysis *self);
gboolean tutti_analysis_fit_predictors(const TuttiAnalysis *self, const TuttiRun *run,
                                       GError **error);
