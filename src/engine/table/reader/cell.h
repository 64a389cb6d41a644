/* What the text of one cell can mean. Its column decides among the meanings. */
#pragma once

#include <glib.h>

/* NA, ?, #N/A and the like, which mean “missing” in any column. */
gboolean tutti_cell_is_missing(const char *text);

/* Those, and what means “missing” only among numbers and dates, such as None and infinity. */
gboolean tutti_cell_is_no_number(const char *text);

typedef enum {
    TUTTI_UNIT_NONE,
    TUTTI_UNIT_CURRENCY,
    TUTTI_UNIT_PERCENT,
    TUTTI_UNIT_OTHER,
} TuttiUnitKind;

typedef struct {
    double with_point, with_comma; /* Under each decimal mark; NaN where it cannot be that one. */
    TuttiUnitKind unit_kind;
    guint unit; /* A hash of the unit's spelling. */
} TuttiAmount;

/* A number as people write it: −1,234.5, (12), $ 3, 45%, 1 234,5 kg. */
gboolean tutti_amount_parse(const char *text, TuttiAmount *amount);

/* Under `mark`, or under the other mark if only that reads it. */
double tutti_amount_value(const TuttiAmount *self, char mark);

/* The unit of such a number, spelled alike however it is written; NULL for none. */
char *tutti_amount_dup_unit(const char *text);

/* In the order of TuttiDateOrder. */
typedef enum {
    TUTTI_ORDER_DMY,
    TUTTI_ORDER_MDY,
    TUTTI_ORDER_YMD,
    TUTTI_N_ORDERS,
} TuttiFieldOrder;

typedef struct {
    double seconds[TUTTI_N_ORDERS]; /* NaN where it is no date in that order. */
    gboolean dotted;                /* As in 31.01.2024, which nobody writes month first. */
} TuttiDateReadings;

gboolean tutti_date_parse(const char *text, TuttiDateReadings *readings);

/* Whether two orders read it differently. */
gboolean tutti_date_is_unsure(const TuttiDateReadings *readings);

/* The start of `text`, short enough for a message. */
char *tutti_cell_excerpt(const char *text);
