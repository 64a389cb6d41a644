/* Whether the target holds numbers or classes, judged from the truth and all the models. */
#pragma once

#include "engine/import/join/source.h"

/* `files` are aligned to `n_rows`. */
TuttiTask tutti_find_task(const GPtrArray *files, const TuttiMappingContext *context, gsize n_rows);
