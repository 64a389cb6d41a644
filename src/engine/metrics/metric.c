#include "engine/base/error.h"
#include "engine/metrics/scores.h"

#include <glib/gi18n-lib.h>

static const TuttiMetricInfo metrics[TUTTI_N_METRICS] = {
    [TUTTI_METRIC_MSE] = {"mse", N_("MSE"),
                          N_("Mean squared error: each error is squared, so large ones count most. "
                             "Lower is better."),
                          TUTTI_TASK_REGRESSION, FALSE},
    [TUTTI_METRIC_RMSE] = {"rmse", N_("RMSE"),
                           N_("The square root of the MSE, in the target’s own unit. Lower is "
                              "better."),
                           TUTTI_TASK_REGRESSION, FALSE},
    [TUTTI_METRIC_MAE] = {"mae", N_("MAE"),
                          N_("Mean absolute error: how far off a prediction is on average. Lower "
                             "is better."),
                          TUTTI_TASK_REGRESSION, FALSE},
    [TUTTI_METRIC_R2] = {"r2", N_("R²"),
                         N_("The share of the error of guessing the mean that a model removes. 1 "
                            "is perfect, and below 0 is worse than guessing."),
                         TUTTI_TASK_REGRESSION, TRUE},
    [TUTTI_METRIC_ACCURACY] = {"accuracy", N_("Accuracy"),
                               N_("The share of rows whose class is predicted rightly. Higher is "
                                  "better."),
                               TUTTI_TASK_CLASSIFICATION, TRUE},
    [TUTTI_METRIC_BALANCED_ACCURACY] = {"balanced_accuracy", N_("Balanced accuracy"),
                                        N_("The accuracy within each class, averaged so that rare "
                                           "classes count as much as common ones. Higher is "
                                           "better."),
                                        TUTTI_TASK_CLASSIFICATION, TRUE},
    [TUTTI_METRIC_F1_MACRO] = {"f1_macro", N_("Macro F1"),
                               N_("How well each class is found without false alarms, averaged "
                                  "over the classes. Higher is better."),
                               TUTTI_TASK_CLASSIFICATION, TRUE},
    [TUTTI_METRIC_LOG_LOSS] = {"log_loss", N_("Log loss"),
                               N_("Grows as less probability is given to the true class, and "
                                  "punishes confident mistakes hard. Lower is better."),
                               TUTTI_TASK_CLASSIFICATION, FALSE},
    [TUTTI_METRIC_BRIER] = {"brier", N_("Brier score"),
                            N_("The mean squared error of the probabilities. Lower is better."),
                            TUTTI_TASK_CLASSIFICATION, FALSE},
    [TUTTI_METRIC_AUC] = {"auc", N_("AUC"),
                          N_("The chance that a row of a class gets more probability for it than "
                             "a row of another class. 0.5 is guessing, and 1 is perfect."),
                          TUTTI_TASK_CLASSIFICATION, TRUE},
    [TUTTI_METRIC_AVERAGE_PRECISION] =
        {"average_precision", N_("Average precision"),
         N_("The precision at each positive row, going down the ranking, averaged. Guessing scores "
            "the share of positive rows, and 1 is perfect."),
         TUTTI_TASK_CLASSIFICATION, TRUE},
    [TUTTI_METRIC_PRECISION] = {"precision", N_("Precision"),
                                N_("Of the rows that are answered with the positive class, the "
                                   "share that are of it. Higher is better."),
                                TUTTI_TASK_CLASSIFICATION, TRUE},
    [TUTTI_METRIC_RECALL] =
        {"recall", N_("Recall"),
         N_("Of the rows of the positive class, the share that are found. Higher is better."),
         TUTTI_TASK_CLASSIFICATION, TRUE},
    [TUTTI_METRIC_COST] =
        {"cost", N_("Cost"),
         N_("What the misses and false alarms cost, on average for a row. Lower is better."),
         TUTTI_TASK_CLASSIFICATION, FALSE},
};

const TuttiMetricInfo *
tutti_metric_info(TuttiMetric metric)
{
    return &metrics[metric];
}

gboolean
tutti_metric_from_id(const char *id, TuttiMetric *metric, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);

    for (TuttiMetric each = 0; each < TUTTI_N_METRICS; each++) {
        if (g_ascii_strcasecmp(id, metrics[each].id) == 0) {
            *metric = each;
            return TRUE;
        }
        g_string_append_printf(known, "%s%s", each > 0 ? ", " : "", metrics[each].id);
    }
    return tutti_fail(error, TUTTI_ERROR_USAGE,
                      _("There is no metric “%1$s”. Choose one of these: %2$s."), id, known->str);
}

gboolean
tutti_metric_suits(TuttiMetric metric, const TuttiTarget *target)
{
    if (metric == TUTTI_METRIC_COST)
        return target->costs.miss > 0;
    return metric >= TUTTI_FIRST_BINARY_METRIC ? target->n_classes == 2
                                               : metrics[metric].task == target->task;
}

TuttiMetric
tutti_metric_default(TuttiTask task)
{
    return task == TUTTI_TASK_CLASSIFICATION ? TUTTI_METRIC_ACCURACY : TUTTI_METRIC_MSE;
}

double
tutti_metric_gain(TuttiMetric metric, double score, double other)
{
    return metrics[metric].higher_is_better ? score - other : other - score;
}
