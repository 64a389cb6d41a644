#pragma once

#include "engine/learners/recipe.h"
#include "engine/model/member.h"
#include "engine/validation/plan.h"

typedef struct {
    TuttiMember *member;                 /* For each scored row, by a model that never saw it. */
    TuttiModel *first_model;             /* Of the first split. */
    double fit_seconds, predict_seconds; /* Wall time. */
    GPtrArray *notes;                    /* The first model's, each led by the recipe's name. */
} TuttiValidated;

gboolean tutti_cross_validate(const TuttiPlan *plan, const TuttiRecipe *recipe, const TuttiRun *run,
                              TuttiValidated *result, GError **error);
void tutti_validated_clear(TuttiValidated *self);

/* `train-mean`: each split's training mean or class shares. */
TuttiMember *tutti_train_mean(const TuttiPlan *plan);

/* Fits on all the plan's training rows and predicts every row of `dataset`. */
TuttiMember *tutti_refit_and_predict(const TuttiPlan *plan, const TuttiRecipe *recipe,
                                     const TuttiDataset *dataset, const TuttiRun *run,
                                     GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiValidated, tutti_validated_clear)
