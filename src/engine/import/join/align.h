/* Finds, for each row of each file of outputs, the row of the join that it predicts. */
#pragma once

#include "engine/base/run.h"
#include "engine/import/join/source.h"

/* Fills `rows` in each of `files`, which are mapped. The join's rows are those of `data`, or of the
 * first file where that is NULL. `id_column` is that table's id or -1, and changes to the column
 * that the files turn out to use. */
gboolean tutti_align(GPtrArray *files, const TuttiTable *data, int *id_column, GPtrArray *notes,
                     const TuttiRun *run, GError **error);
