#include "engine/data/date-parts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SECONDS_PER_DAY 86400.0
#define JULIAN_DAY_OF_1970 719163

static double
date_part(double seconds, TuttiDatePart part)
{
    double days = floor(seconds / SECONDS_PER_DAY);
    GDate date;

    if (part == TUTTI_DATE_DAYS || isnan(seconds))
        return seconds / SECONDS_PER_DAY;
    if (part == TUTTI_DATE_HOUR)
        return (seconds - days * SECONDS_PER_DAY) / 3600;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)CLAMP(days + JULIAN_DAY_OF_1970, 1, 4e6));
    return part == TUTTI_DATE_MONTH ? (int)g_date_get_month(&date) : (int)g_date_get_weekday(&date);
}

double *
tutti_date_part_take(const TuttiColumn *column, TuttiDatePart part)
{
    double *numbers = g_new(double, column->n_rows);

    for (gsize row = 0; row < column->n_rows; row++)
        numbers[row] = date_part(column->numbers[row], part);
    return numbers;
}

gboolean
tutti_date_part_varies(const TuttiColumn *column, TuttiDatePart part)
{
    double first = NAN;

    for (gsize row = 0; row < column->n_rows; row++) {
        double value = date_part(column->numbers[row], part);

        if (isnan(first))
            first = value;
        else if (!isnan(value) && value != first)
            return TRUE;
    }
    return FALSE;
}

char *
tutti_date_part_dup_name(const char *column, TuttiDatePart part)
{
    /* Translators: these three name what is taken from a date column; %s is the column. */
    if (part == TUTTI_DATE_MONTH)
        return g_strdup_printf(_("%s (month)"), column);
    if (part == TUTTI_DATE_WEEKDAY)
        return g_strdup_printf(_("%s (weekday)"), column);
    return part == TUTTI_DATE_HOUR ? g_strdup_printf(_("%s (hour)"), column) : g_strdup(column);
}
