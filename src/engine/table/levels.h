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

/* Of doubles, ascending. Gives up once there are more than `limit`. */
GArray *tutti_column_distinct_numbers(const TuttiColumn *column, guint limit);

/* The first place in the ascending `values` whose value is not below `value`. A truth's rows come
 * in no order, so a branch here would be guessed wrongly half the time. */
static inline guint
tutti_lower_bound(const double *values, guint n_values, double value)
{
    guint place = 0;

    for (guint span = n_values + 1; span > 1; span -= span / 2)
        place += span / 2 & -(guint)(values[place + span / 2 - 1] < value);
    return place;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiLevels, tutti_levels_free)
