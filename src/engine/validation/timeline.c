#include "engine/validation/timeline.h"

#include "engine/data/date-parts.h"
#include "engine/validation/name-words.h"

#include <stdio.h>

#define SECONDS_IN_DAY 86400
#define FIRST_YEAR 1500
#define LAST_YEAR 2100
#define SAMPLED_ROWS 500

/* Seconds since 1970 have been above this since 1973. */
#define LEAST_TIMESTAMP 1e8

/* From the coarsest down, then those that refine nothing. */
typedef enum {
    UNIT_YEAR,
    UNIT_MONTH,
    UNIT_QUARTER,
    UNIT_WEEK,
    UNIT_DAY,
    UNIT_HOUR,
    UNIT_MINUTE,
    UNIT_DATE,
    UNIT_TIME,
    UNIT_VISIT,
    UNIT_NONE,
} Unit;

static const struct {
    const char *words;
    double most;
    Unit finest; /* Of the units that may come next. */
} units[] = {
    [UNIT_YEAR] = {" year yr yyyy 년 연 년도 연도 ", LAST_YEAR, UNIT_WEEK},
    [UNIT_MONTH] = {" month mo mon mnth mm 월 ", 12, UNIT_DAY},
    [UNIT_QUARTER] = {" quarter qtr 분기 ", 4, UNIT_QUARTER},
    [UNIT_WEEK] = {" week wk 주 주차 ", 54, UNIT_WEEK},
    [UNIT_DAY] = {" day dd 일 ", 31, UNIT_HOUR},
    [UNIT_HOUR] = {" hour hr hh 시 ", 24, UNIT_MINUTE},
    [UNIT_MINUTE] = {" minute min 분 ", 60, UNIT_MINUTE},
    [UNIT_DATE] = {" date datetime timestamp yyyymm yyyymmdd yearmonth 날짜 일자 일시 년월 연월 "
                   "년월일 연월일 "},
    [UNIT_TIME] = {" time t period step timestep 시간 시각 시점 "},
    [UNIT_VISIT] =
        {" visit trial session wave round cycle occasion timepoint days weeks months 회차 "
         "차수 "},
};

static const char fillers[] = " of the no num number id idx index time stamp point utc s sec ";

/* "Yr Sold" says when the row happened, and "Year Built" what the house is like. */
static const char events[] =
    " sold sale sales order purchase transaction trade invoice obs observation record survey "
    "report fiscal calendar study visit arrival event 거래 계약 기준 판매 주문 측정 관측 조사 ";
static const char attributes[] = " birth birthdate birthday dob born built mfg expiry expiration "
                                 "expires 생일 생년 생년월일 출생 출생일 준공일 만료일 ";

/* `subject` receives the rest of the name: "sold" for "Yr Sold". */
static Unit
read_unit(const TuttiColumn *column, GString *subject)
{
    g_auto(GStrv) words = tutti_name_words(column);
    Unit found = UNIT_NONE;

    g_string_truncate(subject, 0);
    for (char **word = words; *word != NULL; word++) {
        gsize longest = 0;
        Unit own = UNIT_NONE;

        for (Unit unit = 0; unit < UNIT_NONE; unit++) {
            gsize length = tutti_word_match(*word, units[unit].words);

            own = length > longest ? unit : own;
            longest = MAX(longest, length);
        }
        found = MIN(found, own);
        if (longest > 0 || tutti_word_match(*word, fillers) == 0)
            g_string_append_len(subject, *word, (gssize)(strlen(*word) - longest));
    }
    return found;
}

/* "2021-03", "2021 Q1", "2021-W07" or "2021년 3월". */
static double
read_period(const char *text)
{
    char year[5], part[3];

    return sscanf(text, "%4[0-9]%*[-/. QqWwMm년]%2[0-9]", year, part) == 2 && strlen(year) == 4 &&
                   strlen(text) <= strlen("2021년 12월") && g_ascii_strtod(year, NULL) >= FIRST_YEAR
               ? g_ascii_strtod(year, NULL) * 100 + g_ascii_strtod(part, NULL)
               : NAN;
}

/* "18:30", "18.30.00" or "6:30 PM", in hours. */
static double
read_clock(const char *text)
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

/* "March", "03", "3월" or "Q1". */
static double
read_part(const char *text)
{
    static const char *const months[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    const char *digits = strpbrk(text, "0123456789");

    for (guint i = 0; i < G_N_ELEMENTS(months); i++)
        if (g_ascii_strncasecmp(text, months[i], 3) == 0)
            return i + 1;
    if (digits == NULL)
        return NAN;
    return isnan(read_clock(text)) ? g_ascii_strtod(digits, NULL) : read_clock(text);
}

static gboolean
reads_all(const TuttiColumn *column, double (*read)(const char *))
{
    for (guint level = 0; level < column->n_levels; level++)
        if (isnan(read(column->levels[level])))
            return FALSE;
    return column->n_levels > 0;
}

/* For each row. NULL where the column holds words that `read` does not know. */
static double *
dup_numbers(const TuttiColumn *column, double (*read)(const char *))
{
    g_autofree double *of_level = NULL;
    double *numbers;

    if (column->numbers != NULL)
        return g_memdup2(column->numbers, column->n_rows * sizeof(double));
    if (!reads_all(column, read))
        return NULL;
    of_level = g_new(double, column->n_levels);
    for (guint level = 0; level < column->n_levels; level++)
        of_level[level] = read(column->levels[level]);
    numbers = g_new(double, column->n_rows);
    for (gsize row = 0; row < column->n_rows; row++)
        numbers[row] = column->codes[row] >= 0 ? of_level[column->codes[row]] : NAN;
    return numbers;
}

static gboolean
lies_between(const double *numbers, gsize n_rows, double least, double most)
{
    for (gsize row = 0; row < n_rows; row++)
        if (numbers[row] < least || numbers[row] > most)
            return FALSE;
    return TRUE;
}

/* Some tools write the year 1970 as 1970-01-01. */
static gboolean
holds_only_years(const TuttiColumn *dates)
{
    for (gsize row = 0; row < dates->n_rows; row += dates->n_rows / SAMPLED_ROWS + 1)
        if (fabs(remainder(dates->numbers[row] / SECONDS_IN_DAY, 365.2425)) > 2)
            return FALSE;
    return TRUE;
}

TuttiTimeKind
tutti_time_kind(const TuttiColumn *column)
{
    g_autoptr(GString) subject = g_string_new(NULL);
    Unit unit = read_unit(column, subject);
    gboolean is_event = subject->len > 0 && tutti_word_match(subject->str, events) > 0;

    if (column->type == TUTTI_COLUMN_DATE || reads_all(column, read_period)) {
        g_auto(GStrv) words = tutti_name_words(column);

        if (tutti_words_have(words, attributes) || (column->numbers == NULL && unit == UNIT_NONE))
            return TUTTI_TIME_NONE;
        return column->numbers != NULL && !is_event && holds_only_years(column) ? TUTTI_TIME_YEAR
                                                                                : TUTTI_TIME_DATE;
    }
    if (unit == UNIT_NONE || column->numbers == NULL || (subject->len > 0 && !is_event))
        return TUTTI_TIME_NONE;
    if (unit == UNIT_DATE ||
        lies_between(column->numbers, column->n_rows, LEAST_TIMESTAMP, INFINITY))
        return TUTTI_TIME_DATE;
    if (unit == UNIT_YEAR && lies_between(column->numbers, column->n_rows, FIRST_YEAR, LAST_YEAR))
        return is_event ? TUTTI_TIME_DATE : TUTTI_TIME_YEAR;
    return unit == UNIT_VISIT ? TUTTI_TIME_VISIT : TUTTI_TIME_COUNTER;
}

gboolean
tutti_column_is_named_as_time(const TuttiColumn *column)
{
    g_autoptr(GString) subject = g_string_new(NULL);

    /* A column of words may only end like a unit, as “구분” does. */
    return read_unit(column, subject) < UNIT_VISIT &&
           (column->numbers != NULL || subject->len == 0);
}

/* Adds the first column that holds `unit` for the same subject, or for none. */
static gboolean
refine(TuttiTimeline *self, const TuttiTable *table, int target_column, Unit unit,
       const char *subject)
{
    g_autoptr(GString) own_subject = g_string_new(NULL);
    double *times = self->times.numbers;

    for (guint i = 0; i < table->n_columns; i++) {
        const TuttiColumn *column = &table->columns[i];
        Unit own = read_unit(column, own_subject);
        g_autofree double *part = NULL;
        g_autofree char *name = NULL;

        if (own == UNIT_TIME && reads_all(column, read_clock))
            own = UNIT_HOUR;
        if (own != unit || (int)i == target_column ||
            (own_subject->len > 0 && !g_str_equal(own_subject->str, subject)))
            continue;
        part = dup_numbers(column, read_part);
        if (part == NULL || !lies_between(part, table->n_rows, 0, units[unit].most))
            continue;
        for (gsize row = 0; row < table->n_rows; row++)
            times[row] = times[row] * (units[unit].most + 1) + (isnan(part[row]) ? 0 : part[row]);
        name = self->times.name;
        self->times.name = g_strconcat(name, " + ", column->name, NULL);
        return TRUE;
    }
    return FALSE;
}

TuttiTimeline
tutti_timeline_new(const TuttiTable *table, int column, int target_column)
{
    const TuttiColumn *first = &table->columns[column];
    g_autoptr(GString) subject = g_string_new(NULL);
    Unit unit = read_unit(first, subject);
    TuttiTimeline self = {tutti_time_kind(first),
                          {.name = g_strdup(first->name),
                           .n_rows = first->n_rows,
                           .numbers = dup_numbers(first, read_period)}};

    if (first->type == TUTTI_COLUMN_DATE)
        unit = tutti_date_part_varies(first, TUTTI_DATE_HOUR) ? UNIT_NONE : UNIT_DAY;
    else if (unit == UNIT_DATE)
        unit = UNIT_DAY;
    for (Unit finer = unit + 1;
         self.times.numbers != NULL && finer <= UNIT_MINUTE && finer <= units[unit].finest;
         finer++) {
        if (!refine(&self, table, target_column, finer, subject->str))
            continue;
        unit = finer;
        if (self.kind == TUTTI_TIME_YEAR)
            self.kind = TUTTI_TIME_DATE;
    }
    return self;
}

void
tutti_timeline_clear(TuttiTimeline *self)
{
    g_free(self->times.name);
    g_free(self->times.numbers);
    *self = (TuttiTimeline){0};
}
