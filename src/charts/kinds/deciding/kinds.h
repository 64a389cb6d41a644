/* The charts on which rows to act on, where there are two classes. */
#pragma once

#include "charts/kinds/kinds.h"
#include "charts/kinds/new-row.h"

extern const TuttiChartKind tutti_threshold_chart, tutti_precision_recall_chart, tutti_gains_chart;

/* A kind's `why_not`. */
const char *tutti_needs_ranking(const TuttiAnalysis *analysis, const TuttiView *view);
