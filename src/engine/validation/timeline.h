/* Finds the columns that say when a row was measured. */
#pragma once

#include "engine/table/table.h"

/* From the surest down. */
typedef enum {
    TUTTI_TIME_DATE,    /* A date or the like. */
    TUTTI_TIME_YEAR,    /* A year alone, which may as well be a car's. */
    TUTTI_TIME_COUNTER, /* "time", "day": it may as well be how long something took. */
    TUTTI_TIME_VISIT,   /* "visit", "days": it tells one subject's rows apart, and is no clock. */
    TUTTI_TIME_NONE,
} TuttiTimeKind;

typedef enum {
    TUTTI_PART_MONTH,
    TUTTI_PART_QUARTER,
    TUTTI_PART_WEEK, /* Or the day of the year. */
    TUTTI_PART_DAY,
    TUTTI_PART_HOUR,
    TUTTI_PART_MINUTE,
    TUTTI_N_PARTS,
} TuttiTimePart;

/* A column and those that refine it, such as a date and an hour, as one order. */
typedef struct {
    TuttiTimeKind kind;
    TuttiColumn times;        /* Numbers that rise with time, named after all the columns. */
    int parts[TUTTI_N_PARTS]; /* The columns that refine the first; -1 where there is none. */
} TuttiTimeline;

/* What a column would be as the start of a timeline, its finer parts aside. */
TuttiTimeKind tutti_time_kind(const TuttiColumn *column);

/* Whether its name is a unit of time, whatever it is the time of. */
gboolean tutti_column_is_named_as_time(const TuttiColumn *column);

/* `times.numbers` is NULL where the column holds neither dates, numbers nor periods. */
TuttiTimeline tutti_timeline_new(const TuttiTable *table, int column, int target_column);
void tutti_timeline_clear(TuttiTimeline *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiTimeline, tutti_timeline_clear)
