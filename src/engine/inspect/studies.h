/* What the Boosting and Bagging panels show, measured on the real training run. All immutable. */
#pragma once

#include "engine/learners/recipe.h"
#include "engine/validation/plan.h"

typedef struct TuttiStudy TuttiStudy;
typedef struct TuttiBiasVariance TuttiBiasVariance;

/* Of a boosted or bagged `model` that was fitted on the plan's first split. */
TuttiStudy *tutti_study_new(TuttiPlan *plan, const TuttiRecipe *recipe, TuttiModel *model,
                            const TuttiRun *run, GError **error);
TuttiStudy *tutti_study_ref(TuttiStudy *self);
void tutti_study_unref(TuttiStudy *self);
GVariant *tutti_study_to_variant(const TuttiStudy *self);
TuttiStudy *tutti_study_from_variant(GVariant *variant, TuttiPlan *plan, GError **error);

/* Retrains a deep tree, bagged trees, a stump, boosted stumps and each of `extra_recipes` on
 * resamples. `previous` is NULL or of the same plan; what it measured is not measured again. */
TuttiBiasVariance *tutti_bias_variance_new(TuttiPlan *plan, const GPtrArray *extra_recipes,
                                           const TuttiBiasVariance *previous, const TuttiRun *run,
                                           GError **error);
void tutti_bias_variance_unref(TuttiBiasVariance *self);
GVariant *tutti_bias_variance_to_variant(const TuttiBiasVariance *self);
TuttiBiasVariance *tutti_bias_variance_from_variant(GVariant *variant, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiStudy, tutti_study_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiBiasVariance, tutti_bias_variance_unref)
