#include "charts/kinds/kinds.h"
#include "charts/studies/kinds.h"
#include "engine/base/error.h"

static const TuttiChartKind *const comparison_kinds[] = {
    &tutti_distribution_chart,      &tutti_baseline_chart,
    &tutti_mse_bars_chart,          &tutti_by_row_chart,
    &tutti_residuals_chart,         &tutti_mse_curve_chart,
    &tutti_confusion_chart,         &tutti_roc_chart,
    &tutti_calibration_chart,       &tutti_voting_chart,
    &tutti_weights_chart,           &tutti_ballot_chart,
    &tutti_error_correlation_chart, &tutti_leave_one_out_chart,
    &tutti_agreement_chart,         NULL,
};

static gpointer
list_kinds(gpointer unused)
{
    GPtrArray *kinds = g_ptr_array_new();

    for (guint i = 0; comparison_kinds[i] != NULL; i++)
        g_ptr_array_add(kinds, (gpointer)comparison_kinds[i]);
    for (guint i = 0; tutti_study_chart_kinds[i] != NULL; i++)
        g_ptr_array_add(kinds, (gpointer)tutti_study_chart_kinds[i]);
    g_ptr_array_add(kinds, NULL);
    return g_ptr_array_free(kinds, FALSE);
}

const TuttiChartKind *const *
tutti_chart_kinds(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, list_kinds, NULL);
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
