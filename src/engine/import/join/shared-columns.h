/* Matches rows by the columns that a file of outputs repeats, where no id does: a copy of the
 * features, or a key of several columns such as a shop and a week. */
#pragma once

#include "engine/base/run.h"
#include "engine/import/roles/mapping.h"

/* For each row of the file, its row of `table`; NULL unless those columns single out a different
 * one for each. `reordered` is set to a column that holds the values of `table` in another order,
 * which rules out matching by position; or to NULL. Rows in the same order give NULL for both,
 * unless `reordered` is NULL itself, which says that position is no way out. */
guint32 *tutti_match_by_shared_columns(const TuttiMapping *mapping, const TuttiTable *table,
                                       const TuttiColumn **reordered, const TuttiRun *run);
