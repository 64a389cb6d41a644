/* Finds three or more columns that add up to the target, each with a plus or a minus, or whose mean
 * it is. There are too many such sets to try, so least squares proposes one. */
#pragma once

#include <glib.h>

/* The same rows of a column or of the target, and how far rounding may have moved each value. */
typedef struct {
    const double *values;
    double slack;
} TuttiTerm;

/* `found` has a flag for each term. A gap in a term counts as 0, as it does in a spreadsheet. */
void tutti_find_long_sum(const TuttiTerm *terms, guint n_terms, TuttiTerm target, gsize n_rows,
                         gboolean *found);
