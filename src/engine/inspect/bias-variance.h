/* Bias and variance, measured by retraining on random parts of the first split's training rows and
 * predicting the same held-out rows each time. The error is the MSE, or the Brier score. */
#pragma once

#include "engine/inspect/studies.h"

typedef enum {
    TUTTI_SUBJECT_DEEP_TREE,
    TUTTI_SUBJECT_BAGGED_TREES,
    TUTTI_SUBJECT_STUMP,
    TUTTI_SUBJECT_BOOSTED_STUMPS,
    TUTTI_N_STANDARD_SUBJECTS,
} TuttiSubject;

typedef struct {
    TuttiRecipe *recipe;
    double error;    /* The mean of the retrained models' scores. */
    double bias;     /* Bias² + noise: how far their mean prediction is from the truth. */
    double variance; /* How far they are from their mean prediction. */
} TuttiDecomposition;

struct TuttiBiasVariance {
    GArray *parts; /* TuttiDecomposition: one for each TuttiSubject, then the extra recipes. */
    gboolean of_classes;
    double baseline; /* Its error on the same held-out rows. */
    guint n_resamples;
    guint n_training, n_held_out; /* Rows in each resample, and rows predicted. */
};

/* Translated for the standard subjects; the recipe's name for the others. */
const char *tutti_bias_variance_title(const TuttiBiasVariance *self, guint part);
