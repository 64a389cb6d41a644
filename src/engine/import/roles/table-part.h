#pragma once

#include "engine/table/table.h"

/* A table of the given rows, which ascend. It keeps the path, the notes and each row's line. */
TuttiTable *tutti_table_part_new(const TuttiTable *whole, const guint32 *rows, gsize n_rows);

/* The same of one column, to be cleared. */
TuttiColumn tutti_column_select(const TuttiColumn *whole, const guint32 *rows, gsize n_rows);
