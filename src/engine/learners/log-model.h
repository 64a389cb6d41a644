/* Any regression model, fitted to the target's logarithm, that predicts in the target's units. */
#pragma once

#include "engine/learners/learner.h"

extern const TuttiModelClass tutti_log_class;

/* Fails, saying why, unless the target is a number that is always above 0. */
gboolean tutti_target_check_log(const TuttiTarget *target, GError **error);

TuttiModel *tutti_log_model_fit(const TuttiFit *fit, GError **error);
