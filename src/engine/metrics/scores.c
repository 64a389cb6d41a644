#include "engine/metrics/scores.h"

#include "engine/base/sum.h"
#include "engine/metrics/auc.h"
#include "engine/metrics/counts.h"

#include <float.h>
#include <math.h>

/* With two classes the Brier score looks at the second alone, as scikit-learn's does. */
static inline double
brier_loss(const TuttiPredictions *predictions, gsize row, guint truth)
{
    const double *probabilities = tutti_predictions_row(predictions, row);
    guint first = predictions->n_classes == 2;
    double loss = 0;

    if (probabilities == NULL)
        return (predictions->labels[row] != (gint32)truth) * (2.0 - first);
    for (guint k = first; k < predictions->n_classes; k++) {
        double error = probabilities[k] - (k == truth);

        loss += error * error;
    }
    return loss;
}

static inline double
row_loss(const TuttiTarget *target, const TuttiPredictions *predictions, TuttiMetric metric,
         gsize row)
{
    double value;

    if (metric == TUTTI_METRIC_BRIER)
        return brier_loss(predictions, row, target->classes[row]);
    if (metric == TUTTI_METRIC_LOG_LOSS) {
        value = tutti_predictions_row(predictions, row)[target->classes[row]];
        return -log(CLAMP(value, DBL_EPSILON, 1 - DBL_EPSILON));
    }
    value = target->values[row] - predictions->values[row];
    return metric == TUTTI_METRIC_MAE ? fabs(value) : value * value;
}

static double
mean_loss(const TuttiTarget *target, const TuttiPredictions *predictions, TuttiMetric metric,
          double *influence)
{
    TuttiSum sum = {0};
    double mean;

    for (gsize row = 0; row < target->n_rows; row++) {
        double loss = row_loss(target, predictions, metric, row);

        tutti_sum_add(&sum, loss);
        if (influence != NULL)
            influence[row] = loss;
    }
    mean = tutti_sum_get(&sum) / target->n_rows;
    for (gsize row = 0; influence != NULL && row < target->n_rows; row++)
        influence[row] = (influence[row] - mean) / target->n_rows;
    return mean;
}

/* Turns the MSE, and its influence, into the RMSE's. */
static double
root_of_mse(const TuttiTarget *target, double mse, double *influence)
{
    for (gsize row = 0; influence != NULL && mse > 0 && row < target->n_rows; row++)
        influence[row] /= 2 * sqrt(mse);
    return sqrt(mse);
}

/* Turns the MSE, and its influence, into those of R², whose Var(y) is uncertain too. */
static double
r2_of_mse(const TuttiTarget *target, double mse, double *influence)
{
    TuttiMoments truth = tutti_moments(target->values, target->n_rows);

    if (!(truth.variance > 0))
        return NAN;
    for (gsize row = 0; influence != NULL && row < target->n_rows; row++) {
        double deviation = target->values[row] - truth.mean;
        double on_variance = (deviation * deviation - truth.variance) / target->n_rows;

        influence[row] = (mse / truth.variance * on_variance - influence[row]) / truth.variance;
    }
    return 1 - mse / truth.variance;
}

static double
label_score(const TuttiTarget *target, const gint32 *labels, TuttiMetric metric, double *influence)
{
    g_autofree TuttiClassCounts *counts = tutti_counts_new(target, labels);

    if (influence != NULL)
        tutti_counts_influence(counts, target, labels, metric, influence);
    return tutti_counts_score(counts, target->n_classes, metric);
}

double
tutti_score_measure(const TuttiTarget *target, const TuttiPredictions *predictions,
                    TuttiMetric metric, double *influence, const TuttiRun *run)
{
    if (target->n_rows == 0 || tutti_metric_info(metric)->task != target->task ||
        tutti_run_is_cancelled(run))
        return NAN;
    switch (metric) {
    case TUTTI_METRIC_RMSE:
        return root_of_mse(target, mean_loss(target, predictions, TUTTI_METRIC_MSE, influence),
                           influence);
    case TUTTI_METRIC_R2:
        return r2_of_mse(target, mean_loss(target, predictions, TUTTI_METRIC_MSE, influence),
                         influence);
    case TUTTI_METRIC_ACCURACY:
    case TUTTI_METRIC_BALANCED_ACCURACY:
    case TUTTI_METRIC_F1_MACRO:
        return label_score(target, predictions->labels, metric, influence);
    case TUTTI_METRIC_AUC:
        return tutti_auc(target, predictions, influence, run);
    case TUTTI_METRIC_LOG_LOSS:
        if (tutti_predictions_row(predictions, 0) == NULL)
            return NAN;
        G_GNUC_FALLTHROUGH;
    default:
        return mean_loss(target, predictions, metric, influence);
    }
}

TuttiScores
tutti_scores_measure(const TuttiTarget *target, const TuttiPredictions *predictions,
                     TuttiMetric metric, double *influence, const TuttiRun *run)
{
    TuttiScores scores;

    /* The last metric, the AUC, takes longest and so starts first. */
#pragma omp parallel for schedule(dynamic) num_threads(tutti_run_threads(run))
    for (int each = TUTTI_N_METRICS - 1; each >= 0; each--)
        scores.of[each] = tutti_score_measure(target, predictions, each,
                                              each == (int)metric ? influence : NULL, run);
    return scores;
}

TuttiScores
tutti_scores_compute(const TuttiTarget *target, const TuttiPredictions *predictions)
{
    TuttiRun alone = {.n_threads = 1};

    return tutti_scores_measure(target, predictions, TUTTI_METRIC_MSE, NULL, &alone);
}
