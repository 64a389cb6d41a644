/* Keeps a slip in naming a result from destroying a file. */
#pragma once

#include "engine/analysis/settings.h"

/* Adds the absolute paths that the tables of `settings` were read from. `inputs` only borrows them.
 */
void tutti_paths_add_sources(GPtrArray *inputs, const TuttiSettings *settings);

/* Fails unless `path` is in a folder that exists, and is none of `inputs` or a part of one. */
gboolean tutti_paths_check_output(const char *path, const GPtrArray *inputs, GError **error);
