/* A timeline only puts rows in order. A clock also says how far apart they are. */
#pragma once

#include "engine/validation/timeline.h"

#define TUTTI_SECONDS_IN_HOUR 3600.0
#define TUTTI_SECONDS_IN_DAY (24 * TUTTI_SECONDS_IN_HOUR)
#define TUTTI_SECONDS_IN_YEAR (365.25 * TUTTI_SECONDS_IN_DAY)

/* What the first column holds. */
typedef enum {
    TUTTI_CLOCK_COUNT, /* Of no known unit, unless other columns refine it. */
    TUTTI_CLOCK_DATE,
    TUTTI_CLOCK_DIGITS, /* 20240131. */
    TUTTI_CLOCK_PERIOD, /* 202401, or text that reads so. */
    TUTTI_CLOCK_YEAR,
} TuttiClockForm;

typedef struct {
    int column; /* -1 where the rows' order is the time. */
    int parts[TUTTI_N_PARTS];
    TuttiClockForm form;
    double last_of_year; /* The largest period or week, which tells what it counts. */
} TuttiClock;

TuttiClock tutti_clock_find(const TuttiTable *table, int column, int target_column);

/* Whether its times are seconds since 1970. */
static inline gboolean
tutti_clock_is_calendar(const TuttiClock *self)
{
    return self->form != TUTTI_CLOCK_COUNT;
}

/* For each row; NaN where it has no time. The table has the clock's columns in the same places. */
double *tutti_clock_read(const TuttiClock *self, const TuttiTable *table);
