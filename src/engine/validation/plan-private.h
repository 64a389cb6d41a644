#pragma once

#include "engine/validation/plan.h"

/* A plan with no uses, folds or datasets yet. */
TuttiPlan *tutti_plan_alloc(const TuttiPlanRequest *request);

/* Builds `train` and `scored` from the uses. */
gboolean tutti_plan_build_datasets(TuttiPlan *self, const TuttiPlanRequest *request,
                                   GPtrArray *notes, GError **error);

/* A copy owns all that it points to. */
TuttiPlanRequest tutti_plan_request_copy(const TuttiPlanRequest *self);
void tutti_plan_request_release(TuttiPlanRequest *self);
