#pragma once

#include "engine/learners/learner.h"

#define TUTTI_MAX_TRIALS 1000

/* What a learner is given to learn. A logarithm is undone before anyone sees the predictions. */
typedef enum {
    TUTTI_LEARN_TARGET,
    TUTTI_LEARN_LOG_FOR_MEAN,   /* With the smearing correction, as squared error needs. */
    TUTTI_LEARN_LOG_FOR_MEDIAN, /* Without it, as absolute error needs. */
} TuttiLearned;

struct TuttiRecipe {
    char *name; /* The member's. */
    const TuttiLearner *learner;
    /* Parameter id to text, for those that were set. A base learner's are such as "tree.depth". */
    GHashTable *values;
    guint n_trials; /* Above 0, each fit of a split first tunes the values. See validation/tuning.h.
                     */
    TuttiLearned learned;
};

/* A NULL `name` is the learner's id. */
TuttiRecipe *tutti_recipe_new(const TuttiLearner *learner, const char *name);
TuttiRecipe *tutti_recipe_copy(const TuttiRecipe *self);
gboolean tutti_recipe_equal(const TuttiRecipe *a, const TuttiRecipe *b);
void tutti_recipe_free(TuttiRecipe *self);

/* Its learner's, unless it learns a logarithm: its rounds and bags are then in other units than its
 * predictions, so it counts as a single model. */
TuttiFamily tutti_recipe_family(const TuttiRecipe *self);

/* Whether one of `recipes` has that name. `index` may be NULL. */
gboolean tutti_recipes_find(GPtrArray *recipes, const char *name, guint *index);

/* Checks `text` against the parameter's declaration. `param` may be that of a base in use, or
 * "log-target". */
gboolean tutti_recipe_set(TuttiRecipe *self, const char *param, const char *text, GError **error);

/* For values that are worked out: rounds to a whole number or two digits, within the declared
 * range. */
void tutti_recipe_set_number(TuttiRecipe *self, const char *param, double value);

/* The value that was set, else the initial one for `task`. */
const char *tutti_recipe_text(const TuttiRecipe *self, const char *param, TuttiTask task);
double tutti_recipe_number(const TuttiRecipe *self, const char *param, TuttiTask task);
double tutti_fit_number(const TuttiFit *fit, const char *param);

/* TuttiRecipe: the bases of a learner that takes learners, in their turns; else none. */
GPtrArray *tutti_recipe_dup_bases(const TuttiRecipe *self);
/* Gives the bases that have its learner all the values of `base`. */
void tutti_recipe_set_base(TuttiRecipe *self, const TuttiRecipe *base);

/* TuttiLearner: those that a TUTTI_PARAM_LEARNERS value names. */
GPtrArray *tutti_learners_parse(const char *text, GError **error);

/* Whether a learner can serve inside an ensemble, which rules out those that take learners. */
gboolean tutti_learner_can_be_base(const TuttiLearner *learner);

GVariant *tutti_recipe_to_variant(const TuttiRecipe *self);
TuttiRecipe *tutti_recipe_from_variant(GVariant *variant, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiRecipe, tutti_recipe_free)
