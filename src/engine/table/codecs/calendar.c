#include "engine/table/codecs/calendar.h"

#include <time.h>

#define START_OF_1960 (-315619200.0)
#define GREGORIAN_START (-12219379200.0) /* 14 October 1582. */
#define DAY TUTTI_SECONDS_PER_DAY
#define WEEKS_PER_YEAR 52

struct TuttiCalendar {
    const char *program, *formats;
    double start;   /* In seconds since 1970; NaN for a time of day. */
    double seconds; /* In one step, or 0 where a year has a fixed number of steps. */
    int steps_per_year;
};

static const TuttiCalendar calendars[] = {
    {"spss", "^([AEJS]?DATE|DATETIME|YMDHMS|QYR|MOYR|WKYR)", GREGORIAN_START, 1},
    {"spss", "^[DM]?TIME", NAN, 1},
    {"stata", "^%-?t[cC]", START_OF_1960, 0.001},
    {"stata", "^%-?t?d", START_OF_1960, DAY},
    {"stata", "^%-?tw", .steps_per_year = WEEKS_PER_YEAR},
    {"stata", "^%-?tm", .steps_per_year = 12},
    {"stata", "^%-?tq", .steps_per_year = 4},
    {"stata", "^%-?th", .steps_per_year = 2},
    {"sas",
     "^(DATETIME|DATEAMPM|MDYAMPM|NLDATM|DT(DATE|MONYY|WKDATX|YEAR|YYQC)|([BE]|IS)8601D[NTXZ])",
     START_OF_1960, 1},
    {"sas", "^(TIME|TOD|HHMM|MMSS|NLTIME|([BE]|IS)8601T)", NAN, 1},
    {"sas",
     "^(DATE|DDMMYY|MMDDYY|MMYY|YYMM|YYMON|YYQ|MONYY|NLDATE|WEEKDAT|WORDDAT|JULIAN|([BE]|IS)8601DA|"
     "(YEAR|MONTH|MONNAME|QTR|DAY|WEEKDAY|DOWNAME)[\\d.]*$)",
     START_OF_1960, DAY},
};

const TuttiCalendar *
tutti_calendar_find(const char *program, const char *display_format)
{
    static GRegex *patterns[G_N_ELEMENTS(calendars)];

    for (guint i = 0; i < G_N_ELEMENTS(calendars) && display_format != NULL; i++) {
        if (!g_str_has_prefix(program, calendars[i].program))
            continue;
        if (g_once_init_enter(&patterns[i]))
            g_once_init_leave(&patterns[i], g_regex_new(calendars[i].formats,
                                                        G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL));
        if (g_regex_match(patterns[i], display_format, 0, NULL))
            return &calendars[i];
    }
    return NULL;
}

/* The first day of one of Stata's weeks, months, quarters or half years since 1960. */
static double
start_of_step(double steps, int steps_per_year)
{
    double years = floor(steps / steps_per_year);
    struct tm parts = {.tm_mday = 1};
    int step;

    if (!(fabs(years) < 10000))
        return NAN;
    step = (int)(steps - years * steps_per_year);
    parts.tm_year = 60 + (int)years;
    if (steps_per_year == WEEKS_PER_YEAR)
        parts.tm_mday += 7 * step;
    else
        parts.tm_mon = step * 12 / steps_per_year;
    return (double)timegm(&parts);
}

void
tutti_calendar_add(const TuttiCalendar *self, TuttiGrid *grid, TuttiPlace place, double value)
{
    if (isnan(self->start))
        tutti_grid_add_time(grid, place, value);
    else if (self->steps_per_year > 0)
        tutti_grid_add_date(grid, place, start_of_step(value, self->steps_per_year));
    else
        tutti_grid_add_date(grid, place, self->start + value * self->seconds);
}
