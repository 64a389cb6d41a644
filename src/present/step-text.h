/* What a step changed, in words: its name for Undo and Redo, and how far it moved each score. */
#pragma once

#include "engine/analysis/standings.h"

/* Such as “Change the target”. A step that changed several things is named for the foremost. */
char *tutti_change_dup_name(const TuttiSettings *before, const TuttiSettings *after);

/* Such as “−0.52 better”; NULL where there is no move to be seen. `before` and `is_better` may be
 * NULL. */
char *tutti_move_dup_text(const TuttiStandings *before, const TuttiComparison *comparison,
                          const TuttiEntry *entry, gboolean *is_better);
