/* A model that cannot be trained is left out of its analysis, whose notes then say why. */
#pragma once

#include "engine/analysis/analysis.h"

/* As tutti_trained_new(). Where memory is short, it tries again with one fit at a time, and a
 * refusal then says what would make this learner smaller. */
TuttiTrained *tutti_train_within_memory(TuttiPlan *plan, const TuttiRecipe *recipe,
                                        const TuttiRun *run, GError **error);

/* Sets `error` to `cause`, led by the model's name if it is for want of memory. Returns FALSE. */
gboolean tutti_fail_to_train(const TuttiRecipe *recipe, const GError *cause, GError **error);

/* `recipe` is the model's, or NULL for the measuring of bias and variance. */
void tutti_failure_note(GPtrArray *notes, const TuttiRecipe *recipe, const GError *cause);

/* The notes on what failed while this very analysis was made. Their codes start with “failed-”. */
GPtrArray *tutti_analysis_dup_failures(const TuttiAnalysis *self);

/* FALSE, with an error of the first failure's kind, unless there was none. */
gboolean tutti_analysis_check_whole(const TuttiAnalysis *self, GError **error);
