#include "charts/kinds/deciding/kinds.h"
#include "charts/kinds/diagnosis/kinds.h"
#include "charts/kinds/ensembles/kinds.h"
#include "charts/kinds/explain/kinds.h"
#include "charts/kinds/kinds.h"
#include "charts/kinds/new-row.h"
#include "engine/base/error.h"

static const TuttiChartKind *const kinds[] = {
    &tutti_distribution_chart,
    &tutti_baseline_chart,
    &tutti_over_time_chart,
    &tutti_by_fold_chart,
    &tutti_mse_bars_chart,
    &tutti_by_row_chart,
    &tutti_residuals_chart,
    &tutti_mse_curve_chart,
    &tutti_confusion_chart,
    &tutti_roc_chart,
    &tutti_calibration_chart,
    &tutti_tuning_chart,
    &tutti_voting_chart,
    &tutti_weights_chart,
    &tutti_ballot_chart,
    &tutti_arithmetic_chart,
    &tutti_error_correlation_chart,
    &tutti_leave_one_out_chart,
    &tutti_agreement_chart,
    &tutti_bagging_chart,
    &tutti_bagging_draws_chart,
    &tutti_bagging_row_chart,
    &tutti_bias_variance_chart,
    &tutti_boosting_chart,
    &tutti_boosting_map_chart,
    &tutti_boosting_tree_chart,
    &tutti_boosting_residuals_chart,
    &tutti_boosting_alpha_chart,
    &tutti_boosting_shares_chart,
    &tutti_boosting_votes_chart,
    &tutti_waterfall_chart,
    &tutti_importance_chart,
    &tutti_boosting_importance_chart,
    &tutti_bagging_importance_chart,
    &tutti_beeswarm_chart,
    &tutti_effect_chart,
    &tutti_coefficients_chart,
    &tutti_what_if_chart,
    &tutti_segments_chart,
    &tutti_error_by_column_chart,
    &tutti_tree_chart,
    &tutti_regions_chart,
    &tutti_overfitting_chart,
    &tutti_learning_curve_chart,
    &tutti_new_row_chart,
    &tutti_threshold_chart,
    &tutti_precision_recall_chart,
    &tutti_gains_chart,
    NULL,
};

const TuttiChartKind *const *
tutti_chart_kinds(void)
{
    return kinds;
}

const TuttiChartKind *
tutti_chart_kind_find(const char *id, GError **error)
{
    g_autoptr(GString) ids = g_string_new(NULL);

    for (const TuttiChartKind *const *kind = tutti_chart_kinds(); *kind != NULL; kind++) {
        if (g_str_equal((*kind)->id, id))
            return *kind;
        g_string_append_printf(ids, "%s%s", ids->len > 0 ? ", " : "", (*kind)->id);
    }
    tutti_fail(error, TUTTI_ERROR_USAGE, _("There is no chart “%1$s”. The charts are: %2$s."), id,
               ids->str);
    return NULL;
}
