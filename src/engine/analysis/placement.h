/* Finds the place of each of several files that were opened together, such as a competition's: the
 * training data, the rows to predict, out-of-fold predictions, and predictions for those rows. What
 * was decided goes into the settings' notes. */
#pragma once

#include "engine/analysis/settings.h"

/* `files` holds a TuttiOutputs for each file that came with no word on what it is. `outputs` holds
 * those that are known to be outputs. Either may be NULL. */
void tutti_edit_place_files(TuttiSettings *settings, const GPtrArray *files,
                            const GPtrArray *outputs);
