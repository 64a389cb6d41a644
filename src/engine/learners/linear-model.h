/* A fitted ridge or logistic regression. */
#pragma once

#include "engine/learners/encoder.h"
#include "engine/learners/outcomes.h"

typedef struct {
    TuttiModel model;
    TuttiEncoder *encoder;
    TuttiOutcomes outcomes;
    guint n_terms; /* The intercept, the encoder's numbers, and its slots. */
    /* One score for a number. For classes, one for each that occurred in training, but where only
     * two did, the first stays at 0. */
    guint n_scores, n_fixed;
    double *coefficients; /* `n_terms` for each score. */
} TuttiLinear;

extern const TuttiModelClass tutti_linear_class;

/* Counts the terms and scores, once the encoder and the outcomes are set. Gives the number of
 * coefficients. */
gsize tutti_linear_lay_out(TuttiLinear *self);

/* Writes for each point the fixed score, if there is one, and then the fitted ones. */
void tutti_linear_score(const TuttiLinear *self, const double *coefficients,
                        TuttiEncodedRows points, gsize n, double *scores);

/* The `n_terms` coefficients which, times `factor`, give the value or a class's log-odds. */
const double *tutti_linear_find_terms(const TuttiLinear *self, guint output, double *factor);
