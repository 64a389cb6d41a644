/* Reads a column of a second file, such as a test file, as the first file wrote it. */
#pragma once

#include "engine/table/table.h"

/* The values of `column` of `table`, in the units of `first`, with its codes missing. `type` is
 * TUTTI_COLUMN_NUMBER or TUTTI_COLUMN_DATE. `*values` is NULL where they are the column's own
 * `numbers`. Fails where a cell or the unit does not fit. `notes` may be NULL. */
gboolean tutti_column_conform(const TuttiColumn *column, const TuttiTable *table,
                              TuttiColumnType type, const TuttiNotation *first, double **values,
                              GPtrArray *notes, GError **error);

/* Whether `text` stands for a missing number or date in a column that is written so. */
gboolean tutti_notation_means_missing(const TuttiNotation *first, const char *text);

/* In seconds, or NaN. With no order to go by, a date must read the same in every order in which it
 * reads at all. */
double tutti_date_read(const char *text, TuttiDateOrder order);
