/* How a file writes a column of numbers or dates: all that is needed to read the same column of
 * another file in the same way, once the first is gone. */
#pragma once

#include <glib.h>

typedef enum {
    TUTTI_DATES_GUESS,
    TUTTI_DATES_DAY_FIRST,
    TUTTI_DATES_MONTH_FIRST,
    TUTTI_DATES_YEAR_FIRST,
} TuttiDateOrder;

/* All zeros where nothing is known. */
typedef struct {
    char *unit;                /* What the cells were read without, such as kg; or NULL. */
    gboolean is_share;         /* They are percentages, and were divided by 100. */
    char **missing_words;      /* Codes and words that count as missing; or NULL. */
    TuttiDateOrder date_order; /* Of dates such as 01/02/2024. */
    double min, max;
    double typical; /* See tutti_typical_size(). */
} TuttiNotation;

/* The geometric mean of the sizes of a sample of the values, without zeros; 0 if there are none. */
double tutti_typical_size(const double *values, gsize n_values);

TuttiNotation tutti_notation_copy(const TuttiNotation *self);
void tutti_notation_clear(TuttiNotation *self);

/* Among the keys of a project's record. */
void tutti_notation_put(GVariantBuilder *record, const TuttiNotation *self);
TuttiNotation tutti_notation_read(GVariant *record);
