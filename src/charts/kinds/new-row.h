/* Why one of the new rows gets its answer. */
#pragma once

#include "charts/chart.h"

extern const TuttiChartKind tutti_new_row_chart;

/* The view's, else the recommended one; NULL where there are no members. */
const TuttiEntry *tutti_applied_entry(const TuttiComparison *comparison, const TuttiView *view);

/* The view's among that many new rows, else the first. */
gsize tutti_applied_row(const TuttiView *view, gsize n_rows);
