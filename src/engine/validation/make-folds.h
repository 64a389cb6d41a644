#pragma once

#include "engine/validation/plan.h"

/* The folds of the plan's choice. Fails only where its column cannot give them. */
TuttiFolds *tutti_folds_new_chosen(const TuttiPlan *plan, GError **error);

/* Over the request's known rows, by the groups or the times of `outer`, which may be NULL. */
TuttiFolds *tutti_folds_new_within(const TuttiFolds *outer, const TuttiPlanRequest *request,
                                   GError **error);
