/* Decides what each column of a file of outputs is. There is one reading for each column that could
 * be the truth, and more where a column could as well be a feature as a model. The values strike
 * some out, the rest are ranked, and those that come close to the best are left to the user. */
#pragma once

#include "engine/import/roles/mapping.h"

/* The best reading, which lists its rivals in `choices`. It never fails: a file that makes no sense
 * has no models. */
TuttiMapping *tutti_mapping_new(const TuttiOutputs *outputs, const TuttiMappingContext *context);
