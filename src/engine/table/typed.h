/* A value that the user types for a column, read as the file's own cells were. */
#pragma once

#include "engine/table/table.h"

typedef struct {
    gboolean is_missing;
    double number; /* For numbers and dates. */
    double last;   /* The last moment of the day, month or year that a date names; else `number`. */
    int level;     /* For the other columns; -1 where they have no such level. */
} TuttiTypedValue;

/* `text` has no spaces around it. Fails where it does not suit the column. */
gboolean tutti_typed_value_read(TuttiTypedValue *self, const TuttiTable *table,
                                const TuttiColumn *column, const char *text, GError **error);

/* A cell as it must be typed to be read back. */
char *tutti_typed_value_dup_text(const TuttiTable *table, const TuttiColumn *column, gsize row);
