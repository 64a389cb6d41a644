#include "engine/validation/timeline.h"

#include "engine/data/date-parts.h"
#include "engine/table/label.h"
#include "engine/validation/keyed.h"
#include "engine/validation/name-words.h"
#include "engine/validation/time-values.h"

/* Seconds since 1970 have been above this since 1973. */
#define LEAST_TIMESTAMP 1e8

/* From the coarsest down, then those that refine nothing. */
typedef enum {
    UNIT_YEAR,
    UNIT_MONTH, /* This and the next five are in the order of TuttiTimePart. */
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
    [UNIT_YEAR] = {" year yr yyyy 년 연 년도 연도 ", TUTTI_LAST_YEAR, UNIT_WEEK},
    [UNIT_MONTH] = {" month mo mon mnth mm 월 ", 12, UNIT_DAY},
    [UNIT_QUARTER] = {" quarter qtr 분기 ", 4, UNIT_QUARTER},
    [UNIT_WEEK] = {" week wk doy dayofyear 주 주차 ", 366, UNIT_WEEK},
    [UNIT_DAY] = {" day dd 일 ", 31, UNIT_HOUR},
    [UNIT_HOUR] = {" hour hr hh 시 ", 24, UNIT_MINUTE},
    [UNIT_MINUTE] = {" minute min 분 ", 60, UNIT_MINUTE},
    [UNIT_DATE] = {" date datetime timestamp yyyymm yyyymmdd yearmonth 날짜 일자 일시 년월 연월 "
                   "년월일 연월일 "},
    [UNIT_TIME] = {" time t ts dt epoch elapsed period step timestep frame tick 시간 시각 시점 "},
    [UNIT_VISIT] =
        {" visit trial session wave round cycle occasion season timepoint days weeks months 회차 "
         "차수 "},
};

static const char fillers[] = " of the no num number id idx index time stamp point utc s sec ms ";
static const char stamps[] = " at utc unix stamp created updated ";

/* "Yr Sold" says when the row happened, and "Year Built" what the house is like. */
static const char events[] =
    " sold sale sales order purchase transaction trade invoice obs observation record survey "
    "report fiscal calendar visit arrival event 거래 계약 기준 판매 주문 측정 관측 조사 ";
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

static gboolean
holds_dates_as_numbers(const TuttiColumn *column, GStrv words, Unit unit)
{
    if (unit == UNIT_DATE && tutti_column_counts_from_afar(column, TUTTI_FIRST_YEAR))
        return TRUE;
    if (unit != UNIT_NONE || tutti_words_have(words, stamps))
        return tutti_column_counts_from_afar(column, LEAST_TIMESTAMP) ||
               tutti_column_spells_dates(column);
    /* Student numbers such as 20230101 start with a year too. */
    return tutti_column_spells_dates(column) && !tutti_name_suggests_id(column->name);
}

TuttiTimeKind
tutti_time_kind(const TuttiColumn *column)
{
    g_autoptr(GString) subject = g_string_new(NULL);
    Unit unit = read_unit(column, subject);
    g_auto(GStrv) words = tutti_name_words(column);
    gboolean is_event = subject->len > 0 && tutti_word_match(subject->str, events) > 0;

    if (tutti_words_have(words, attributes) || (column->numbers == NULL && unit == UNIT_NONE))
        return TUTTI_TIME_NONE;
    if (column->type == TUTTI_COLUMN_DATE || tutti_column_reads_as(column, tutti_read_period))
        return column->numbers != NULL && !is_event && tutti_dates_are_years(column)
                   ? TUTTI_TIME_YEAR
                   : TUTTI_TIME_DATE;
    if (column->numbers != NULL && holds_dates_as_numbers(column, words, unit))
        return TUTTI_TIME_DATE;
    if (unit == UNIT_NONE || (subject->len > 0 && !is_event))
        return TUTTI_TIME_NONE;
    if (column->numbers == NULL && !tutti_column_reads_as(column, tutti_read_time_part))
        return TUTTI_TIME_NONE;
    if (column->numbers == NULL)
        return unit == UNIT_VISIT ? TUTTI_TIME_VISIT : TUTTI_TIME_COUNTER;
    if (unit == UNIT_DATE)
        return TUTTI_TIME_DATE;
    if (unit == UNIT_YEAR && tutti_numbers_lie_between(column->numbers, column->n_rows,
                                                       TUTTI_FIRST_YEAR, TUTTI_LAST_YEAR))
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

/* A "time" that runs through the day's whole hours is the time of day, and no duration. */
static gboolean
holds_hours(const TuttiColumn *column)
{
    return column->numbers == NULL
               ? tutti_column_reads_as(column, tutti_read_clock)
               : tutti_column_holds_labels(column) &&
                     !tutti_numbers_lie_between(column->numbers, column->n_rows, 0, 22);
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

        if (own == UNIT_TIME && holds_hours(column))
            own = UNIT_HOUR;
        if (own != unit || (int)i == target_column ||
            (own_subject->len > 0 && !g_str_equal(own_subject->str, subject)))
            continue;
        part = tutti_column_dup_read(column, tutti_read_time_part);
        if (part == NULL || !tutti_numbers_lie_between(part, table->n_rows, 0, units[unit].most))
            continue;
        for (gsize row = 0; row < table->n_rows; row++)
            times[row] = times[row] * (units[unit].most + 1) + (isnan(part[row]) ? 0 : part[row]);
        self->parts[unit - UNIT_MONTH] = (int)i;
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
                           .numbers = tutti_column_dup_read(first, tutti_read_period)}};

    memset(self.parts, -1, sizeof self.parts);
    if (self.times.numbers == NULL && self.kind != TUTTI_TIME_NONE)
        self.times.numbers = tutti_column_dup_read(first, tutti_read_time_part);
    if (first->type == TUTTI_COLUMN_DATE)
        unit = tutti_date_part_varies(first, TUTTI_DATE_HOUR) ? UNIT_NONE : UNIT_DAY;
    else if (unit == UNIT_DATE || (first->numbers != NULL && tutti_column_spells_dates(first)))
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
