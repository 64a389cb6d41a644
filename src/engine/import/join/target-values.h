/* Which column of a dataset a file of outputs is about, where no name says so. */
#pragma once

#include "engine/import/join/source.h"

/* `file` is mapped and aligned. `found` is -1 where no column is. Fails with a question where the
 * values leave it open. */
gboolean tutti_find_target_by_values(const TuttiTable *data, const TuttiSourceFile *file,
                                     int *found, GError **error);
