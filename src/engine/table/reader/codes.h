/* Numbers that stand for “missing”, such as −999, and single values that look mistyped. */
#pragma once

#include "engine/table/table.h"

#define TUTTI_MOST_CODES 16

typedef struct {
    double value;
    gsize count;
    gboolean is_code;
} TuttiSuspect;

/* The ends of a column of numbers. */
typedef struct {
    double low[2], high[2]; /* The outermost two cells at each end, but for the suspects. */
    TuttiSuspect suspects[TUTTI_MOST_CODES]; /* They are spelled like codes, and lie further out. */
    guint n_suspects;
} TuttiEnds;

/* `chosen` is a NaN-terminated list of the column's codes, or NULL to judge by the values. */
void tutti_ends_survey(TuttiEnds *self, const TuttiColumn *column, const double *chosen);

/* Adds the codes that `known`, an array of doubles, lacks. */
void tutti_ends_list_codes(const TuttiEnds *self, GArray *known);

/* Less evidence will do for a value that is among `known`, the codes of the whole file. */
void tutti_ends_accept_known(TuttiEnds *self, const GArray *known);

/* Counts the suspects that are no codes among the ends. Call it last. */
void tutti_ends_settle(TuttiEnds *self);

/* The one value that lies far from all the rest, which run from `low` to `high`; or NaN. */
double tutti_ends_find_wild(const TuttiEnds *self, double *low, double *high);

/* Reads a list such as “-999, 9999”, or “none”, for tutti_ends_survey(). */
double *tutti_codes_parse(const char *list, GError **error);
