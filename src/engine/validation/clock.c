#include "engine/validation/clock.h"

#include "engine/base/sum.h"
#include "engine/validation/time-values.h"

#define JULIAN_DAY_OF_1970 719163
#define MOST_WEEKS 53

/* Days of a month that comes without its year are counted in one that has them all. */
#define LEAP_YEAR 2000

static double *
read_column(const TuttiColumn *column)
{
    double *numbers = tutti_column_dup_read(column, tutti_read_period);

    return numbers != NULL ? numbers : tutti_column_dup_read(column, tutti_read_time_part);
}

/* The largest month, quarter or week, if all are such as 202401; else 0. */
static double
find_last_period(const double *numbers, gsize n_rows)
{
    double last = 0;

    if (!tutti_numbers_lie_between(numbers, n_rows, TUTTI_FIRST_YEAR * 100, TUTTI_LAST_YEAR * 100))
        return 0;
    for (gsize row = 0; row < n_rows; row++)
        last = fmax(last, fmod(numbers[row], 100));
    return last <= MOST_WEEKS ? last : 0;
}

TuttiClock
tutti_clock_find(const TuttiTable *table, int column, int target_column)
{
    TuttiClock self = {column};
    g_auto(TuttiTimeline) timeline = {0};
    g_autofree double *numbers = NULL, *weeks = NULL;
    const TuttiColumn *first;

    memset(self.parts, -1, sizeof self.parts);
    if (column < 0 || (numbers = read_column(&table->columns[column])) == NULL)
        return self;
    first = &table->columns[column];
    timeline = tutti_timeline_new(table, column, target_column);
    memcpy(self.parts, timeline.parts, sizeof self.parts);
    if (first->type == TUTTI_COLUMN_DATE)
        self.form = TUTTI_CLOCK_DATE;
    else if (first->numbers != NULL && tutti_column_spells_dates(first))
        self.form = TUTTI_CLOCK_DIGITS;
    else if ((self.last_of_year = find_last_period(numbers, table->n_rows)) > 0)
        self.form = TUTTI_CLOCK_PERIOD;
    else if (timeline.kind <= TUTTI_TIME_YEAR &&
             tutti_numbers_lie_between(numbers, table->n_rows, TUTTI_FIRST_YEAR, TUTTI_LAST_YEAR))
        self.form = TUTTI_CLOCK_YEAR;
    if (self.parts[TUTTI_PART_WEEK] >= 0) {
        weeks = read_column(&table->columns[self.parts[TUTTI_PART_WEEK]]);
        self.last_of_year = tutti_moments(weeks, table->n_rows).max;
    }
    return self;
}

/* In days since 1970. A year may have a fraction, as 2021.25 has. */
static double
start_of(double year, double month, double day)
{
    GDate date;

    if (!(year >= 1 && year <= 9999 && month >= 1 && month <= 12))
        return NAN;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, 1, (GDateMonth)month, (GDateYear)year);
    return g_date_get_julian(&date) - (double)JULIAN_DAY_OF_1970 + day - 1 +
           fmod(year, 1) * TUTTI_SECONDS_IN_YEAR / TUTTI_SECONDS_IN_DAY;
}

/* As in ISO 8601, the first week holds 4 January. The first Monday of 1970 was its fifth day. */
static double
start_of_week(double year, double week)
{
    return 4 + 7 * (floor((start_of(year, 1, 4) - 4) / 7) + week - 1);
}

static double
count_days(const TuttiClock *self, double first, const double *part)
{
    double year = floor(first / 100), period = fmod(first, 100);

    switch (self->form) {
    case TUTTI_CLOCK_DIGITS:
        return start_of(floor(year / 100), fmod(year, 100), period);
    case TUTTI_CLOCK_PERIOD:
        if (self->last_of_year > 12)
            return start_of_week(year, period);
        return start_of(year, self->last_of_year > 4 ? period : 3 * period - 2, 1);
    case TUTTI_CLOCK_YEAR:
        if (self->parts[TUTTI_PART_WEEK] >= 0)
            return self->last_of_year > MOST_WEEKS ? start_of(first, 1, part[TUTTI_PART_WEEK])
                                                   : start_of_week(first, part[TUTTI_PART_WEEK]);
        return start_of(first,
                        fmax(fmax(part[TUTTI_PART_MONTH], 3 * part[TUTTI_PART_QUARTER] - 2), 1),
                        fmax(part[TUTTI_PART_DAY], 1));
    default:
        return self->parts[TUTTI_PART_DAY] >= 0 ? start_of(LEAP_YEAR, first, part[TUTTI_PART_DAY])
                                                : first;
    }
}

static double
tell_time(const TuttiClock *self, double first, const double *part)
{
    double of_day = TUTTI_SECONDS_IN_HOUR * part[TUTTI_PART_HOUR] + 60 * part[TUTTI_PART_MINUTE];

    if (self->form == TUTTI_CLOCK_DATE)
        return first + of_day;
    if (self->form != TUTTI_CLOCK_COUNT || self->parts[TUTTI_PART_HOUR] >= 0)
        return count_days(self, first, part) * TUTTI_SECONDS_IN_DAY + of_day;
    if (self->parts[TUTTI_PART_MINUTE] >= 0)
        return first * TUTTI_SECONDS_IN_HOUR + of_day;
    return count_days(self, first, part);
}

double *
tutti_clock_read(const TuttiClock *self, const TuttiTable *table)
{
    g_autofree double *first =
        self->column >= 0 ? read_column(&table->columns[self->column]) : NULL;
    double *times = g_new(double, table->n_rows + 1), *parts[TUTTI_N_PARTS];

    for (guint k = 0; k < TUTTI_N_PARTS; k++)
        parts[k] = self->parts[k] >= 0 ? tutti_column_dup_read(&table->columns[self->parts[k]],
                                                               tutti_read_time_part)
                                       : NULL;
    for (gsize row = 0; row < table->n_rows; row++) {
        double part[TUTTI_N_PARTS];

        for (guint k = 0; k < TUTTI_N_PARTS; k++)
            part[k] = parts[k] != NULL ? fmax(parts[k][row], 0) : 0;
        times[row] = self->column < 0 ? (double)row
                     : first != NULL  ? tell_time(self, first[row], part)
                                      : NAN;
    }
    for (guint k = 0; k < TUTTI_N_PARTS; k++)
        g_free(parts[k]);
    return times;
}
