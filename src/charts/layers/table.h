/* A table of figures that is drawn as a plot, so that it is exported and enlarged like one. */
#pragma once

#include "charts/plot.h"

typedef struct {
    double value;     /* For the tooltip and the table of numbers. */
    const char *text; /* NULL leaves the cell blank. */
    const char
        *working; /* Such as “0.4 × 0.7”. Written before or above the text where there is room. */
    gboolean faint, marked;
} TuttiTextCell;

typedef struct {
    const char *const *rows, *const *columns; /* Their names, NULL-terminated. */
    const TuttiTextCell *cells;               /* Row by row. Their texts must be the chart's. */
    guint n_totals;                           /* The last rows, which stand under a line. */
} TuttiTextTable;

TuttiPlot *tutti_chart_add_table(TuttiChart *self, const char *title, const TuttiTextTable *table);
