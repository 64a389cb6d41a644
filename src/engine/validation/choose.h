#pragma once

#include "engine/validation/plan.h"

/* What `request` asks for or, under TUTTI_VALIDATION_AUTO, what its data calls for. Fails where its
 * fold column is missing. */
gboolean tutti_choose_validation(const TuttiPlanRequest *request, TuttiValidationChoice *choice,
                                 GPtrArray *notes, const TuttiRun *run, GError **error);

/* What `request` asks for, with no look at the data. */
TuttiValidationChoice tutti_choice_as_requested(const TuttiPlanRequest *request);
