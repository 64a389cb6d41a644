/* A seeded search over a learner's declared ranges. It sees only the fit's own rows, so inside
 * cross-validation it is nested, and the tuned model's score is as fair as any other. */
#pragma once

#include "engine/learners/recipe.h"

#define TUTTI_TUNING_TRIALS 24

typedef struct {
    TuttiRecipe *recipe;
    double error; /* On rows set aside: the MSE, or the Brier score. NaN where there are too few. */
} TuttiTrial;

typedef struct {
    GArray *trials; /* TuttiTrial. The first is the recipe as it was. */
    guint best;
} TuttiTuning;

/* Whether it is not tuned yet, and its learner declares a range to search. */
gboolean tutti_recipe_can_be_tuned(const TuttiRecipe *recipe);

TuttiTuning *tutti_tuning_new(const TuttiFit *fit, GError **error);
void tutti_tuning_free(TuttiTuning *self);

/* The settings that the search varies, as “rate 0.1, leaves 31”. */
char *tutti_trial_describe(const TuttiTrial *self, TuttiTask task);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiTuning, tutti_tuning_free)
