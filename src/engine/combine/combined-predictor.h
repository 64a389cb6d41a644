/* The predictor of a combination whose voters all have one. */
#pragma once

#include "engine/combine/combination.h"
#include "engine/model/predictor.h"

typedef struct {
    TuttiPredictor predictor;
    TuttiCombination *combination;
    gint32 fold;       /* Whose model of the combination answers; −1 for the final one. */
    GPtrArray *voters; /* A TuttiPredictor for each. */
} TuttiCombined;

/* The schema is the union of the voters'. */
TuttiPredictor *tutti_predictor_new_combined(TuttiCombination *combination, gint32 fold,
                                             GPtrArray *voters);

/* NULL where `predictor` is of another kind. */
const TuttiCombined *tutti_combined_from_predictor(const TuttiPredictor *predictor);

/* Where it answers with a weighted mean of its voters' answers, the weights; else NULL. */
double *tutti_combined_dup_weights(const TuttiCombined *self);
