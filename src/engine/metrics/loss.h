/* One row's loss, for the scores and for whoever sums errors of their own, such as by round. */
#pragma once

#include "engine/data/dataset.h"
#include "engine/metrics/scores.h"

#include <float.h>
#include <math.h>

typedef enum {
    TUTTI_MEASURE_MSE,
    TUTTI_MEASURE_SHARE_WRONG,
    TUTTI_MEASURE_LOG_LOSS,
    TUTTI_MEASURE_COST, /* Only a breakdown has it, since it needs the target's costs. */
} TuttiMeasure;

static inline double
tutti_squared_error(double value, double truth)
{
    return (truth - value) * (truth - value);
}

/* As scikit-learn does, so that a model that is sure and wrong has a finite log loss. */
static inline double
tutti_clip_probability(double probability)
{
    return CLAMP(probability, DBL_EPSILON, 1 - DBL_EPSILON);
}

static inline double
tutti_log_loss(double probability_of_truth)
{
    return -log(tutti_clip_probability(probability_of_truth));
}

/* Of a value, its squared error; of a class's number, 1 if it is wrong. */
static inline double
tutti_answer_loss(const TuttiTarget *target, double answer, double truth)
{
    return target->n_classes > 0 ? answer != truth : tutti_squared_error(answer, truth);
}

static inline double
tutti_prediction_loss(const TuttiPredictions *self, gsize row, double truth, TuttiMeasure measure)
{
    if (measure == TUTTI_MEASURE_LOG_LOSS)
        return tutti_log_loss(tutti_predictions_probability(self, row, (guint)truth));
    return measure == TUTTI_MEASURE_MSE ? tutti_squared_error(self->values[row], truth)
                                        : self->labels[row] != truth;
}

/* The mean loss on `rows` of guessing their own mean or class shares. NaN without rows. */
double tutti_baseline_loss(const TuttiTarget *target, TuttiRows rows, TuttiMeasure measure);
