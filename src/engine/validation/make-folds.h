#pragma once

#include "engine/validation/plan.h"

/* The folds of the plan's choice. Fails only where its column cannot give them. */
TuttiFolds *tutti_folds_new_chosen(const TuttiPlan *plan, GError **error);
