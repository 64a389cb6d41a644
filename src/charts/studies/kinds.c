#include "charts/studies/kinds.h"

const TuttiChartKind *const tutti_study_chart_kinds[] = {
    &tutti_chart_bagging,
    &tutti_chart_bagging_draws,
    &tutti_chart_bagging_row,
    &tutti_chart_bagging_importance,
    &tutti_chart_bias_variance,
    &tutti_chart_boosting,
    &tutti_chart_boosting_map,
    &tutti_chart_boosting_residuals,
    &tutti_chart_boosting_alpha,
    &tutti_chart_boosting_shares,
    &tutti_chart_boosting_votes,
    &tutti_chart_boosting_importance,
    NULL,
};
