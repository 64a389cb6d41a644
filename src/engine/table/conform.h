/* Reads a column of a second file, such as a test file, as the first file wrote it. */
#pragma once

#include "engine/table/table.h"

/* The values of `column` of `table`, in the units of `first`, with its codes missing. `type` is
 * TUTTI_COLUMN_NUMBER or TUTTI_COLUMN_DATE. `*values` is NULL where they are the column's own
 * `numbers`. Fails where a cell or the unit does not fit. `notes` may be NULL. */
gboolean tutti_column_conform(const TuttiColumn *column, const TuttiTable *table,
                              TuttiColumnType type, const TuttiNotation *first, double **values,
                              GPtrArray *notes, GError **error);
