/* Which column is predicted, judged from all the files. */
#pragma once

#include "engine/import/join/join.h"
#include "engine/import/join/source.h"

/* Maps each of `files` in the light of the target, which is described in `context`.
 * `data_column` is the target in the request's data, or -1. */
gboolean tutti_find_target(const TuttiJoinRequest *request, GPtrArray *files,
                           TuttiMappingContext *context, int *data_column, const TuttiRun *run,
                           GError **error);

/* Reads the aligned `files` again where the truth's rows can tell more about them. Fails with a
 * question where a file is still left with several readings. */
gboolean tutti_settle_readings(GPtrArray *files, const TuttiMappingContext *context, gsize n_rows,
                               GError **error);
