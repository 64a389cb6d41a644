#pragma once

#include "charts/chart.h"

extern const TuttiChartKind tutti_bagging_chart, tutti_bagging_draws_chart, tutti_bagging_row_chart,
    tutti_bias_variance_chart;
extern const TuttiChartKind tutti_boosting_chart, tutti_boosting_map_chart,
    tutti_boosting_residuals_chart, tutti_boosting_alpha_chart, tutti_boosting_shares_chart,
    tutti_boosting_votes_chart;
