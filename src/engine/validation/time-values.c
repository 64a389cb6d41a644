#include "engine/validation/time-values.h"

#include <stdio.h>

#define SECONDS_IN_DAY 86400
#define SAMPLED_ROWS 500

double
tutti_read_period(const char *text)
{
    char year[5], part[3], month[4];

    /* A spreadsheet writes a month so, and a day as "21-Mar". As in POSIX, 69 is 1969. */
    if (strlen(text) == strlen("Mar-21") && sscanf(text, "%3[A-Za-z]-%2[0-9]", month, year) == 2)
        return (1969 + fmod(g_ascii_strtod(year, NULL) + 31, 100)) * 100 +
               tutti_read_time_part(month);
    if (sscanf(text, "%*1[Qq]%1[1-4]%*[-/ ]%4[0-9]", part, year) != 2 &&
        sscanf(text, "%4[0-9]%*[-/. QqWwMm년]%2[0-9]", year, part) != 2)
        return NAN;
    return strlen(text) <= strlen("2021년 12월") && g_ascii_strtod(year, NULL) >= TUTTI_FIRST_YEAR
               ? g_ascii_strtod(year, NULL) * 100 + g_ascii_strtod(part, NULL)
               : NAN;
}

double
tutti_read_clock(const char *text)
{
    char hour[3], minute[3], second[3] = "0";
    double hours;

    if (sscanf(text, "%2[0-9]%*[:.]%2[0-9]%*[:.]%2[0-9]", hour, minute, second) < 2)
        return NAN;
    hours = g_ascii_strtod(hour, NULL);
    if (strpbrk(text, "Mm") != NULL)
        hours = fmod(hours, 12) + (strpbrk(text, "Pp") != NULL ? 12 : 0);
    return hours + g_ascii_strtod(minute, NULL) / 60 + g_ascii_strtod(second, NULL) / 3600;
}

double
tutti_read_time_part(const char *text)
{
    static const char *const months[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    const char *digits = strpbrk(text, "0123456789");

    for (guint i = 0; i < G_N_ELEMENTS(months); i++)
        if (g_ascii_strncasecmp(text, months[i], 3) == 0)
            return i + 1;
    if (digits == NULL)
        return NAN;
    return isnan(tutti_read_clock(text)) ? g_ascii_strtod(digits, NULL) : tutti_read_clock(text);
}

gboolean
tutti_column_reads_as(const TuttiColumn *column, double (*read)(const char *))
{
    for (guint level = 0; level < column->n_levels; level++)
        if (isnan(read(column->levels[level])))
            return FALSE;
    return column->n_levels > 0;
}

double *
tutti_column_dup_read(const TuttiColumn *column, double (*read)(const char *))
{
    g_autofree double *of_level = NULL;
    double *numbers;

    if (column->numbers != NULL)
        return g_memdup2(column->numbers, column->n_rows * sizeof(double));
    if (!tutti_column_reads_as(column, read))
        return NULL;
    of_level = g_new(double, column->n_levels);
    for (guint level = 0; level < column->n_levels; level++)
        of_level[level] = read(column->levels[level]);
    numbers = g_new(double, column->n_rows);
    for (gsize row = 0; row < column->n_rows; row++)
        numbers[row] = column->codes[row] >= 0 ? of_level[column->codes[row]] : NAN;
    return numbers;
}

gboolean
tutti_numbers_lie_between(const double *numbers, gsize n_rows, double least, double most)
{
    for (gsize row = 0; row < n_rows; row++)
        if (numbers[row] < least || numbers[row] > most)
            return FALSE;
    return TRUE;
}

gboolean
tutti_column_spells_dates(const TuttiColumn *column)
{
    for (gsize row = 0; row < column->n_rows; row += column->n_rows / SAMPLED_ROWS + 1) {
        double number = column->numbers[row];

        if (!isnan(number) && (number < TUTTI_FIRST_YEAR * 1e4 || number > TUTTI_LAST_YEAR * 1e4 ||
                               number != floor(number) ||
                               !g_date_valid_dmy((guint)number % 100, (guint)number / 100 % 100,
                                                 (guint)number / 10000)))
            return FALSE;
    }
    return column->n_missing < column->n_rows;
}

gboolean
tutti_column_counts_from_afar(const TuttiColumn *column, double least)
{
    double low = INFINITY, high = -INFINITY;

    for (gsize row = 0; row < column->n_rows && low >= least; row++) {
        low = fmin(low, column->numbers[row]);
        high = fmax(high, column->numbers[row]);
    }
    return low >= least && high <= 2 * low;
}

gboolean
tutti_dates_are_years(const TuttiColumn *dates)
{
    for (gsize row = 0; row < dates->n_rows; row += dates->n_rows / SAMPLED_ROWS + 1)
        if (fabs(remainder(dates->numbers[row] / SECONDS_IN_DAY, 365.2425)) > 2)
            return FALSE;
    return TRUE;
}
