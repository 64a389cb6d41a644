#pragma once

#include "engine/learners/recipe.h"
#include "engine/model/member.h"
#include "engine/validation/plan.h"
#include "engine/validation/tuning.h"

typedef struct {
    TuttiMember *member; /* For each scored row, by a model that never saw it. */
    guint n_models;
    TuttiModel **models;                 /* For each split; NULL where it was not kept. */
    double fit_seconds, predict_seconds; /* Wall time. */
    GPtrArray *notes;                    /* The first model's, each led by the recipe's name. */
} TuttiValidated;

/* Keeps each model that is within its share of `model_bytes`. The first, which the panels open on,
 * may take three times the whole. */
gboolean tutti_cross_validate(const TuttiPlan *plan, const TuttiRecipe *recipe, gsize model_bytes,
                              const TuttiRun *run, TuttiValidated *result, GError **error);
void tutti_validated_clear(TuttiValidated *self);

/* `train-mean`: each split's training mean or class shares. */
TuttiMember *tutti_train_mean(const TuttiPlan *plan);

/* The same split and recipe always give the same model. */
TuttiModel *tutti_split_fit(const TuttiPlan *plan, const TuttiSplit *split,
                            const TuttiRecipe *recipe, const TuttiRun *run, GError **error);

/* The search that such a fit begins with, where the recipe has trials. */
TuttiTuning *tutti_split_tune(const TuttiPlan *plan, const TuttiSplit *split,
                              const TuttiRecipe *recipe, const TuttiRun *run, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiValidated, tutti_validated_clear)
