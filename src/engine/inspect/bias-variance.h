/* Bias and variance, measured by retraining on random parts of the first split's training rows and
 * predicting the same held-out rows each time. The error is the MSE, or the Brier score. */
#pragma once

#include "engine/learners/recipe.h"
#include "engine/validation/plan.h"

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

/* Immutable. */
typedef struct {
    GArray *parts; /* TuttiDecomposition: one for each TuttiSubject, then the extra recipes. */
    gboolean of_classes;
    double baseline; /* Its error on the same held-out rows. */
    guint n_resamples;
    guint n_training, n_held_out; /* Rows in each resample, and rows predicted. */
} TuttiBiasVariance;

/* Retrains a deep tree, bagged trees, a stump, boosted stumps and each of `extra_recipes` on
 * resamples. `previous` is NULL or of the same plan; what it measured is not measured again. */
TuttiBiasVariance *tutti_bias_variance_new(TuttiPlan *plan, const GPtrArray *extra_recipes,
                                           const TuttiBiasVariance *previous, const TuttiRun *run,
                                           GError **error);
/* The standard subjects alone, on resamples of at most `n_rows`. */
TuttiBiasVariance *tutti_bias_variance_new_sampled(const TuttiPlan *plan, gsize n_rows,
                                                   const TuttiRun *run, GError **error);
/* With blank parts, for a project to fill in. */
TuttiBiasVariance *tutti_bias_variance_new_empty(guint n_parts);
void tutti_bias_variance_unref(TuttiBiasVariance *self);

GVariant *tutti_bias_variance_to_variant(const TuttiBiasVariance *self);
TuttiBiasVariance *tutti_bias_variance_from_variant(GVariant *variant, GError **error);

/* Translated for the standard subjects; the recipe's name for the others. */
const char *tutti_bias_variance_title(const TuttiBiasVariance *self, guint part);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiBiasVariance, tutti_bias_variance_unref)
