#pragma once

#include "engine/validation/plan.h"

/* The folds that `request` asks for. Fails only where its fold column cannot give them. */
TuttiFolds *tutti_folds_new_requested(const TuttiPlanRequest *request, GPtrArray *notes,
                                      GError **error);

/* Over the request's known rows, by the groups or the times of `outer`, which may be NULL. */
TuttiFolds *tutti_folds_new_within(const TuttiFolds *outer, const TuttiPlanRequest *request,
                                   GError **error);
