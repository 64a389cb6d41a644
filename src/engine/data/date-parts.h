#pragma once

#include "engine/table/table.h"

/* What a feature takes from a date column. */
typedef enum {
    TUTTI_DATE_NONE,
    TUTTI_DATE_DAYS, /* Since 1970. */
    TUTTI_DATE_MONTH,
    TUTTI_DATE_WEEKDAY, /* From 1 for Monday. */
    TUTTI_DATE_HOUR,
} TuttiDatePart;

/* For each row; NaN where the date is missing. */
double *tutti_date_part_take(const TuttiColumn *column, TuttiDatePart part);
gboolean tutti_date_part_varies(const TuttiColumn *column, TuttiDatePart part);

/* What to call the feature. */
char *tutti_date_part_dup_name(const char *column, TuttiDatePart part);
