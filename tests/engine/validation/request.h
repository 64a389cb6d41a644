#pragma once

#include "engine/validation/plan.h"

/* Five shuffled folds of a CSV text whose last column is the target. */
TuttiPlanRequest request_new(const char *text, TuttiTask task);
void request_clear(TuttiPlanRequest *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiPlanRequest, request_clear)
