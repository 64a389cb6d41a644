#include "engine/table/reader/cell.h"

#include <math.h>

#define JULIAN_1970 719163
/* As in POSIX: 68 is 2068 and 69 is 1969. */
#define FIRST_SHORT_YEAR 69

typedef struct {
    int value;
    int n_digits; /* 0 for the name of a month. */
} Field;

static gboolean
take(const char **at, const char *word)
{
    if (g_ascii_tolower(**at) != *word || g_ascii_strncasecmp(*at, word, strlen(word)) != 0)
        return FALSE;
    *at += strlen(word);
    return TRUE;
}

static int
take_digits(const char **at, int most, int *value)
{
    int n_digits = 0;

    for (*value = 0; n_digits < most && g_ascii_isdigit(**at); n_digits++)
        *value = *value * 10 + (*(*at)++ - '0');
    return n_digits;
}

static gboolean
take_field(const char **at, Field *field)
{
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    const char *start = *at;
    gsize length = 0;

    field->n_digits = take_digits(at, 8, &field->value);
    if (field->n_digits > 0)
        return **at != ':';
    while (g_ascii_isalpha(start[length]))
        length++;
    for (int month = 0; month < 12 && length >= 3; month++) {
        if (g_ascii_strncasecmp(start, months[month], length) == 0) {
            field->value = month + 1;
            *at += length;
            return TRUE;
        }
    }
    return FALSE;
}

static const char *
skip_weekday(const char *text)
{
    static const char *const days[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday"};
    gsize length = 0;

    while (g_ascii_isalpha(text[length]))
        length++;
    for (guint day = 0; day < G_N_ELEMENTS(days) && length >= 3; day++)
        if (g_ascii_strncasecmp(text, days[day], length) == 0)
            return text + length + strspn(text + length, "., ");
    return text;
}

static gboolean
names_weekday(const char *text)
{
    return skip_weekday(text) != text ||
           (*text != '\0' && g_utf8_strchr("월화수목금토일", -1, g_utf8_get_char(text)) != NULL);
}

/* Returns the mark between two fields, or 0 if there is none. */
static char
take_mark(const char **at)
{
    char mark = '\0';

    if (take(at, "년") || take(at, "월") || take(at, "年") || take(at, "月"))
        mark = '-';
    else if (**at != '\0' && strchr("-/., ", **at) != NULL)
        mark = *(*at)++;
    *at += strspn(*at, " ");
    return mark;
}

static double
take_zone(const char **at)
{
    int sign = **at == '-' ? -1 : 1, hours, minutes;

    if (take(at, "z") || take(at, "utc") || take(at, "gmt") || !(take(at, "+") || take(at, "-")))
        return 0;
    if (take_digits(at, 2, &hours) != 2)
        return NAN;
    take(at, ":");
    take_digits(at, 2, &minutes);
    return sign * (hours * 3600.0 + minutes * 60);
}

/* The seconds that the rest of a date adds to midnight in UTC; NaN if it is not a time of day. */
static double
read_time(const char *at)
{
    int hours, n_digits, minutes = 0, seconds = 0, fraction = 0, n_decimals = 0;
    gboolean morning, afternoon, is_whole_hour;
    gboolean is_apart = *at == ' ' || *at == 'T';
    double zone;

    at += strspn(at, "T, ");
    if (*at == '(' && strchr(at, ')') != NULL && names_weekday(at + 1))
        at = strchr(at, ')') + 1;
    at += strspn(at, " ");
    if (*at == '\0')
        return 0;
    morning = take(&at, "오전 ");
    afternoon = take(&at, "오후 ");
    n_digits = take_digits(&at, 2, &hours);
    is_whole_hour = take(&at, "시") || (n_digits == 2 && *at == '\0' && is_apart);
    if (n_digits == 0 ||
        (!is_whole_hour && (!take(&at, ":") || take_digits(&at, 2, &minutes) != 2 ||
                            (take(&at, ":") && take_digits(&at, 2, &seconds) != 2))))
        return NAN;
    if (take(&at, "."))
        n_decimals = take_digits(&at, 9, &fraction);
    at += strspn(at, " ");
    morning |= take(&at, "am");
    afternoon |= take(&at, "pm");
    zone = take_zone(&at);
    if (*at != '\0' || hours > 24 || minutes > 59 || seconds > 60)
        return NAN;
    if (morning || afternoon)
        hours = hours % 12 + (afternoon ? 12 : 0);
    return hours * 3600.0 + minutes * 60 + seconds + fraction / pow(10, n_decimals) - zone;
}

static double
midnight(Field year, Field month, Field day)
{
    GDate date;

    if (year.n_digits == 2)
        year.value += year.value < FIRST_SHORT_YEAR ? 2000 : 1900;
    else if (year.n_digits != 4 || year.value < 1000 || year.value > 2999)
        return NAN;
    if (month.n_digits > 2 || day.n_digits < 1 || day.n_digits > 2 ||
        !g_date_valid_dmy(day.value, month.value, year.value))
        return NAN;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, day.value, month.value, year.value);
    return ((double)g_date_get_julian(&date) - JULIAN_1970) * 86400;
}

/* The day of a date that can be read in only one way, or NaN. */
static double
read_fixed(const Field *fields, guint n_fields)
{
    const Field first_day = {1, 1};
    int packed = fields[0].value;

    if (n_fields == 1)
        return fields[0].n_digits == 8
                   ? midnight((Field){packed / 10000, 4}, (Field){packed / 100 % 100, 2},
                              (Field){packed % 100, 2})
                   : NAN;
    if (fields[0].n_digits == 4)
        return midnight(fields[0], fields[1], n_fields == 3 ? fields[2] : first_day);
    if (n_fields == 2)
        return fields[1].n_digits == 4 ? midnight(fields[1], fields[0], first_day) : NAN;
    if (fields[0].n_digits == 0)
        return midnight(fields[2], fields[0], fields[1]);
    return fields[1].n_digits == 0 ? midnight(fields[2], fields[1], fields[0]) : NAN;
}

static guint
take_fields(const char **at, Field fields[3], char *first_mark)
{
    guint n_fields = 0;

    for (const char *next = *at; n_fields < 3 && take_field(&next, &fields[n_fields]);) {
        char mark;

        n_fields++;
        *at = next;
        mark = take_mark(&next);
        if (n_fields == 1)
            *first_mark = mark;
        if (mark == '\0')
            break;
    }
    if (!take(at, "일") && !take(at, "日") && !take(at, "월") && !take(at, "月"))
        take(at, ".");
    return n_fields;
}

gboolean
tutti_date_parse(const char *text, TuttiDateReadings *readings)
{
    Field fields[3];
    char mark = '\0';
    const char *at = skip_weekday(text);
    guint n_fields = take_fields(&at, fields, &mark);
    double time = n_fields > 0 ? read_time(at) : NAN, fixed;
    gboolean any = FALSE;

    *readings = (TuttiDateReadings){{NAN, NAN, NAN}, FALSE};
    if (isnan(time) || ((mark == ' ' || mark == ',') && fields[0].n_digits > 0 &&
                        (n_fields == 1 || fields[1].n_digits > 0)))
        return FALSE;
    fixed = read_fixed(fields, n_fields);
    if (isnan(fixed) && n_fields == 3) {
        readings->seconds[TUTTI_ORDER_DMY] = midnight(fields[2], fields[1], fields[0]);
        readings->seconds[TUTTI_ORDER_MDY] = midnight(fields[2], fields[0], fields[1]);
        readings->seconds[TUTTI_ORDER_YMD] = midnight(fields[0], fields[1], fields[2]);
        readings->dotted = mark == '.' && fields[2].n_digits == 4;
    }
    for (int order = 0; order < TUTTI_N_ORDERS; order++) {
        readings->seconds[order] = (isnan(fixed) ? readings->seconds[order] : fixed) + time;
        any |= !isnan(readings->seconds[order]);
    }
    return any;
}

gboolean
tutti_date_is_unsure(const TuttiDateReadings *readings)
{
    const double *seconds = readings->seconds;

    return fmax(fmax(seconds[0], seconds[1]), seconds[2]) >
           fmin(fmin(seconds[0], seconds[1]), seconds[2]);
}
