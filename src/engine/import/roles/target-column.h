/* Which column of a dataset is meant to be predicted, judged from the dataset alone. */
#pragma once

#include "engine/data/task.h"

/* -1 for none. `taken` marks the columns to pass over, and may be NULL. */
int tutti_guess_target(const TuttiTable *table, const gboolean *taken);

/* Whether the evidence for the guessed `column` is strong; a note says why if it is not. */
gboolean tutti_target_guess_is_sure(const TuttiTable *table, guint column, GPtrArray *notes);

/* Whether it has values, and is no id, date or free text. */
gboolean tutti_column_could_be_target(const TuttiTable *table, guint index);

/* How much its name sounds like a target's: from -1 for that of something else, to 3. */
int tutti_target_name_rank(const TuttiColumn *column);
