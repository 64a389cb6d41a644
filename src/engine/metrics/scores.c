#include "engine/metrics/scores.h"

#include "engine/base/sum.h"
#include "engine/metrics/actions.h"
#include "engine/metrics/auc.h"
#include "engine/metrics/counts.h"
#include "engine/metrics/loss.h"

#include <math.h>

/* The product of this many clipped probabilities cannot underflow. */
#define BLOCK_ROWS 16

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

/* Fills `losses` for a block of rows, and returns their sum. */
static double
block_loss(const TuttiTarget *target, const TuttiPredictions *predictions, TuttiMetric metric,
           gsize start, guint count, double *restrict losses)
{
    double sum = 0;

    if (metric == TUTTI_METRIC_BRIER && predictions->n_classes == 2 &&
        predictions->probabilities != NULL) {
        for (guint i = 0; i < count; i++) {
            double error =
                predictions->probabilities[2 * (start + i) + 1] - target->classes[start + i];

            sum += losses[i] = error * error;
        }
        return sum;
    }
    if (metric == TUTTI_METRIC_BRIER) {
        for (guint i = 0; i < count; i++)
            sum += losses[i] = brier_loss(predictions, start + i, target->classes[start + i]);
        return sum;
    }
    for (guint i = 0; i < count; i++) {
        double value = predictions->values[start + i], truth = target->values[start + i];

        sum += losses[i] =
            metric == TUTTI_METRIC_MAE ? fabs(truth - value) : tutti_squared_error(value, truth);
    }
    return sum;
}

/* One logarithm of the product serves a whole block, unless each row's own loss is wanted. */
static double
block_log_loss(const TuttiTarget *target, const TuttiPredictions *predictions, gsize start,
               guint count, double *losses)
{
    double product = 1;

    for (guint i = 0; i < count; i++) {
        double probability =
            tutti_predictions_row(predictions, start + i)[target->classes[start + i]];

        product *= tutti_clip_probability(probability);
        if (losses != NULL)
            losses[i] = tutti_log_loss(probability);
    }
    return -log(product);
}

static double
mean_loss(const TuttiTarget *target, const TuttiPredictions *predictions, TuttiMetric metric,
          double *influence)
{
    TuttiSum sum = {0};
    double unwanted[BLOCK_ROWS], mean;

    for (gsize start = 0; start < target->n_rows; start += BLOCK_ROWS) {
        guint count = MIN(BLOCK_ROWS, target->n_rows - start);
        double *losses = influence != NULL ? influence + start : NULL;

        tutti_sum_add(&sum, metric == TUTTI_METRIC_LOG_LOSS
                                ? block_log_loss(target, predictions, start, count, losses)
                                : block_loss(target, predictions, metric, start, count,
                                             losses != NULL ? losses : unwanted));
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

/* Accuracy, balanced accuracy and macro F1 share one count of the labels. */
static void
score_labels(const TuttiTarget *target, const gint32 *labels, TuttiMetric metric, double *influence,
             TuttiScores *scores)
{
    g_autofree TuttiClassCounts *counts = tutti_counts_new(target, labels);

    for (TuttiMetric each = TUTTI_METRIC_ACCURACY; each <= TUTTI_METRIC_F1_MACRO; each++) {
        scores->of[each] = tutti_counts_score(counts, target->n_classes, each);
        if (each == metric && influence != NULL)
            tutti_counts_influence(counts, target, labels, metric, influence);
    }
}

/* So do precision, recall and cost. */
static void
score_actions(const TuttiTarget *target, const gint32 *labels, TuttiMetric metric,
              double *influence, TuttiScores *scores)
{
    TuttiActions actions = tutti_actions_count(target, labels);

    for (TuttiMetric each = TUTTI_METRIC_PRECISION; each <= TUTTI_METRIC_COST; each++) {
        if (tutti_metric_suits(each, target))
            scores->of[each] = tutti_actions_score(actions, each, target->costs);
        if (each == metric && influence != NULL)
            tutti_actions_influence(actions, target, labels, metric, influence);
    }
}

double
tutti_score_measure(const TuttiTarget *target, const TuttiPredictions *predictions,
                    TuttiMetric metric, double *influence, const TuttiRun *run)
{
    TuttiScores of_labels;

    if (target->n_rows == 0 || !tutti_metric_suits(metric, target) || tutti_run_is_cancelled(run))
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
        score_labels(target, predictions->labels, metric, influence, &of_labels);
        return of_labels.of[metric];
    case TUTTI_METRIC_AUC:
        return tutti_auc(target, predictions, influence, NULL, run);
    case TUTTI_METRIC_AVERAGE_PRECISION:
        return tutti_average_precision(target, predictions, influence, run);
    case TUTTI_METRIC_PRECISION:
    case TUTTI_METRIC_RECALL:
    case TUTTI_METRIC_COST:
        score_actions(target, predictions->labels, metric, influence, &of_labels);
        return of_labels.of[metric];
    case TUTTI_METRIC_LOG_LOSS:
        if (tutti_predictions_row(predictions, 0) == NULL)
            return NAN;
        G_GNUC_FALLTHROUGH;
    default:
        return mean_loss(target, predictions, metric, influence);
    }
}

/* The two scores of a ranking share one sort where they can. */
static void
score_ranking(const TuttiTarget *target, const TuttiPredictions *predictions, TuttiMetric metric,
              double *influence, TuttiScores *scores, const TuttiRun *run)
{
    double *average = &scores->of[TUTTI_METRIC_AVERAGE_PRECISION];
    gboolean is_chosen = metric == TUTTI_METRIC_AVERAGE_PRECISION;
    gboolean shares = target->n_classes == 2 && !target->first_is_positive && !is_chosen;

    scores->of[TUTTI_METRIC_AUC] =
        tutti_auc(target, predictions, metric == TUTTI_METRIC_AUC ? influence : NULL,
                  shares ? average : NULL, run);
    if (target->n_classes == 2 && isnan(*average))
        *average = tutti_average_precision(target, predictions, is_chosen ? influence : NULL, run);
}

TuttiScores
tutti_scores_measure(const TuttiTarget *target, const TuttiPredictions *predictions,
                     TuttiMetric metric, double *influence, const TuttiRun *run)
{
    TuttiScores scores;
    int n_threads = tutti_run_threads_for(run, target->n_rows * MAX(target->n_classes, 1));

    for (TuttiMetric each = 0; each < TUTTI_N_METRICS; each++)
        scores.of[each] = NAN;

        /* The AUC takes longest, and so starts early. */
#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (int each = TUTTI_N_METRICS - 1; each >= 0; each--) {
        if (target->n_rows == 0 || !tutti_metric_suits(each, target))
            continue;
        if (each == TUTTI_METRIC_ACCURACY)
            score_labels(target, predictions->labels, metric, influence, &scores);
        else if (each == TUTTI_METRIC_PRECISION)
            score_actions(target, predictions->labels, metric, influence, &scores);
        else if (each == TUTTI_METRIC_AUC)
            score_ranking(target, predictions, metric, influence, &scores, run);
        else if (each < TUTTI_FIRST_BINARY_METRIC && !tutti_metric_counts_labels(each))
            scores.of[each] = tutti_score_measure(target, predictions, each,
                                                  each == (int)metric ? influence : NULL, run);
    }
    return scores;
}
