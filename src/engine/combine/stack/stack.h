/* Stacking: a linear or logistic model whose features are the voters' predictions. A model is one
 * coefficient for each voter, then its intercepts: one for numbers, else one for each class.
 *
 *     number:  intercept + Σ coefficient × prediction
 *     classes: softmax of intercept[k] + Σ coefficient × log(probability[k] + floor)
 *
 * A ridge penalty draws the coefficients towards an even mix, which is also the answer of a model
 * that has no row to learn from. */
#pragma once

#include "engine/combine/combination.h"

/* Keeps the logarithm finite, and a model that is sure and wrong from deciding a row alone. */
#define TUTTI_STACK_FLOOR 0.001

static inline gsize
tutti_stack_model_size(guint n_voters, guint n_classes)
{
    return n_voters + MAX(n_classes, 1);
}

/* The penalty on a coefficient. It grows with the voters, so that together they may stray from the
 * even mix no further than a few would. */
static inline double
tutti_stack_penalty(guint n_voters)
{
    return 4.0 * n_voters;
}

/* The model that answers the rows of `fold`, or the final one where that is -1. NULL for any other
 * combiner than the stack. */
const double *tutti_stack_get_model(const TuttiCombination *self, gint32 fold);

/* A stack that has learned from other rows than the scored ones, so that all `n_folds` of those
 * share one model. */
TuttiCombination *tutti_stack_fit_elsewhere(const TuttiVoters *voters, const TuttiTarget *target,
                                            guint n_folds, const TuttiRun *run);

/* Both start from the even mix in `models`, which has one for each fit that fitting.h lists. */
void tutti_stack_fit_linear(const TuttiFitting *fitting, double *models, const TuttiRun *run);
void tutti_stack_fit_logistic(const TuttiFitting *fitting, double *models, const TuttiRun *run);

/* Writes one row's probabilities. `logs` is room for a number for each voter and class. */
void tutti_stack_predict_classes(const double *model, const TuttiVoters *voters, gsize row,
                                 double *logs, double *probabilities);
