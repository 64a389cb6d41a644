/* Whether models should learn the target's logarithm. */
#pragma once

#include "engine/analysis/analysis.h"

typedef struct {
    double skewness, log_skewness;
} TuttiSkew;

/* Whether the target is always above 0 and has a long tail that its logarithm lacks. `evidence` is
 * filled if so. It is measured on a sample of the rows. */
gboolean tutti_target_wants_log(const TuttiTarget *target, TuttiSkew *evidence);

gboolean tutti_settings_have_log_target(const TuttiSettings *settings);

/* Adds a twin of each recipe that learns the logarithm, so that both stand in one table; or removes
 * all that do. */
void tutti_edit_log_twins(TuttiSettings *settings, gboolean on);

/* Gives each such recipe the correction that `metric` needs. */
void tutti_recipes_follow_metric(GPtrArray *recipes, TuttiMetric metric);
