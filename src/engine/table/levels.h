/* Any column as labels, for one that serves as classes, groups or ids. */
#pragma once

#include "engine/table/table.h"

typedef struct {
    guint n_levels;
    char **labels; /* NULL-terminated. Numbers and dates rise; others keep the column's order. */
    gsize *counts; /* Of each label. */
    gint32 *codes; /* For each row, an index into `labels`, or -1 where missing. */
} TuttiLevels;

/* Equal numbers are one level, spelled as in its first row. NULL, and soon, where there are more
 * than `max_levels`; G_MAXUINT allows any number. */
TuttiLevels *tutti_column_levels(const TuttiColumn *column, guint max_levels);
void tutti_levels_free(TuttiLevels *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiLevels, tutti_levels_free)
