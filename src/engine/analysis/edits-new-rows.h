/* Edits of the rows that the Predict panel answers. Each replaces the earlier ones. */
#pragma once

#include "engine/analysis/settings.h"

void tutti_edit_new_rows(TuttiSettings *settings, TuttiTable *table);

/* `outputs` holds TuttiOutputs. */
void tutti_edit_new_outputs(TuttiSettings *settings, const GPtrArray *outputs);

/* Whether they came with the other files, as a competition's do, and were not chosen since. */
gboolean tutti_new_rows_were_found(const TuttiSettings *settings);
gboolean tutti_new_outputs_were_found(const TuttiSettings *settings);
