#include "present/findings-bias-variance.h"

#include "present/score-text.h"

#include <glib/gi18n-lib.h>

TuttiFigure
tutti_bias_variance_format(const TuttiBiasVariance *measured, double error)
{
    return tutti_format_metric(NULL, measured->of_classes ? TUTTI_METRIC_BRIER : TUTTI_METRIC_MSE,
                               error);
}

char *
tutti_finding_bias_variance(const TuttiBiasVariance *measured)
{
    const TuttiDecomposition *parts = (const TuttiDecomposition *)measured->parts->data;

    return g_strdup_printf(
        _("Bagging takes a deep tree’s variance from %1$s to %2$s. Boosting takes a stump’s bias² "
          "+ noise from %3$s to %4$s."),
        tutti_bias_variance_format(measured, parts[TUTTI_SUBJECT_DEEP_TREE].variance).text,
        tutti_bias_variance_format(measured, parts[TUTTI_SUBJECT_BAGGED_TREES].variance).text,
        tutti_bias_variance_format(measured, parts[TUTTI_SUBJECT_STUMP].bias).text,
        tutti_bias_variance_format(measured, parts[TUTTI_SUBJECT_BOOSTED_STUMPS].bias).text);
}

char *
tutti_finding_least_bias_and_variance(const TuttiBiasVariance *measured)
{
    const TuttiDecomposition *parts = (const TuttiDecomposition *)measured->parts->data;
    guint bias = TUTTI_N_STANDARD_SUBJECTS, variance = bias;

    if (measured->parts->len < TUTTI_N_STANDARD_SUBJECTS + 2)
        return NULL;
    for (guint i = TUTTI_N_STANDARD_SUBJECTS; i < measured->parts->len; i++) {
        bias = parts[i].bias < parts[bias].bias ? i : bias;
        variance = parts[i].variance < parts[variance].variance ? i : variance;
    }
    if (bias == variance)
        return g_strdup_printf(
            _("Of the other models, %s has both the least bias and the least variance."),
            tutti_bias_variance_title(measured, bias));
    return g_strdup_printf(
        _("Of the other models, %1$s has the least bias, and %2$s the least variance."),
        tutti_bias_variance_title(measured, bias), tutti_bias_variance_title(measured, variance));
}

char *
tutti_finding_resamples(const TuttiBiasVariance *measured)
{
    return g_strdup_printf(
        _("Each learner was retrained on random samples and scored on the same held-out rows. "
          "Samples: %1$u. Rows in each: %2$s. Held-out rows: %3$s."),
        measured->n_resamples, tutti_format_count(measured->n_training).text,
        tutti_format_count(measured->n_held_out).text);
}
