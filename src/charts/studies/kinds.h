#pragma once

#include "charts/chart.h"

extern const TuttiChartKind tutti_chart_bagging, tutti_chart_bagging_draws, tutti_chart_bagging_row,
    tutti_chart_bagging_importance, tutti_chart_bias_variance;
extern const TuttiChartKind tutti_chart_boosting, tutti_chart_boosting_map,
    tutti_chart_boosting_residuals, tutti_chart_boosting_alpha, tutti_chart_boosting_shares,
    tutti_chart_boosting_votes, tutti_chart_boosting_importance;

/* NULL-terminated. */
extern const TuttiChartKind *const tutti_study_chart_kinds[];
