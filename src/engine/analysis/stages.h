/* The steps that fill an analysis, in order. Each takes from `previous`, which may be NULL, what
 * the settings leave unchanged. Opening a project fills the same fields from the file instead. */
#pragma once

#include "engine/analysis/analysis.h"

/* Takes `settings`, and shares the cache of `previous`. */
TuttiAnalysis *tutti_analysis_new_empty(TuttiSettings *settings, const TuttiAnalysis *previous);

/* Where the settings leave the target or the task open, the model files settle them. */
gboolean tutti_analysis_follow_model_files(TuttiAnalysis *self, GError **error);
/* A model file's classes, where the data has only some of them; else NULL. */
char **tutti_settings_dup_model_classes(const TuttiSettings *self);
gboolean tutti_analysis_settle_model_files(TuttiAnalysis *self, const TuttiAnalysis *previous,
                                           const TuttiRun *run, GError **error);
/* Whether an imported member or a model file has that name. */
gboolean tutti_analysis_has_given(const TuttiAnalysis *self, const char *name);

/* The joins, the plan, the folds, and the model files' predictions. */
gboolean tutti_analysis_settle_rows(TuttiAnalysis *self, const TuttiAnalysis *previous,
                                    const TuttiRun *run, GError **error);
TuttiPlanRequest tutti_analysis_plan_request(const TuttiAnalysis *self);
TuttiPlanRequest tutti_analysis_fold_plan_request(const TuttiAnalysis *self);

gboolean tutti_analysis_choose_metric(const TuttiAnalysis *self, TuttiMetric *metric,
                                      GError **error);

/* A member keeps the colour that it has in `previous`, and a new one takes the first free one. */
void tutti_analysis_choose_colors(TuttiAnalysis *self, const TuttiAnalysis *previous);

/* The members, the comparison and the notes. A `stored` comparison is restored, not computed. */
gboolean tutti_analysis_compare(TuttiAnalysis *self, const TuttiAnalysis *previous,
                                GVariant *stored, const TuttiRun *run, GError **error);
