/* Which column is predicted and whether it holds numbers or classes, judged from all the files. */
#pragma once

#include "engine/import/join/join.h"
#include "engine/import/join/source.h"

/* Maps each of `files` in the light of the target, which is described in `context`.
 * `data_column` is the target in the request's data, or -1. */
gboolean tutti_find_target(const TuttiJoinRequest *request, GPtrArray *files,
                           TuttiMappingContext *context, int *data_column, const TuttiRun *run,
                           GError **error);

TuttiTask tutti_find_task(const GPtrArray *files, const TuttiMappingContext *context);

/* In aligned files, a first model with no telling name that repeats the dataset's `truth` is that
 * truth under another name, and must not vote. */
void tutti_find_copied_truths(GPtrArray *files, const TuttiColumn *truth);
