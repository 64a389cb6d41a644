/* The charts of bagging beside boosting. */
#pragma once

#include "charts/chart.h"
#include "engine/lessons/five-rows.h"

/* Step 0 shows the rows. Each of the next five draws a row for every bag; then the trees are grown,
 * all at once, and then the stumps, one at a time. */
#define TUTTI_STEP_OF_TREES (TUTTI_FIVE_ROWS + 1)
#define TUTTI_LAST_STEP (TUTTI_STEP_OF_TREES + TUTTI_FIVE_ROWS_MEMBERS)

typedef struct {
    TuttiFiveRows rows;
    guint step;
} TuttiFiveRowsStep;

/* Their state is a TuttiFiveRowsStep. Each has a plot for each member, and then their ensemble's.
 */
extern const TuttiChartKind tutti_five_rows_bagging_chart, tutti_five_rows_boosting_chart;

/* Its state is a TuttiFiveRows. */
extern const TuttiChartKind tutti_five_rows_conclusion_chart;
