/* The settings of a recipe that can be varied, and the values worth trying, from what its learners
 * declare. */
#pragma once

#include "engine/learners/recipe.h"

typedef struct {
    char *id; /* As tutti_recipe_set() takes it, such as "tree.depth" for a base. */
    const TuttiParam *param;
    const TuttiLearner *base; /* NULL for one of the recipe's own. */
    char *value;              /* The recipe's. */
} TuttiVaried;

/* TuttiVaried. */
GArray *tutti_recipe_list_varied(const TuttiRecipe *recipe, TuttiTask task);

/* The one called `id`, which may be NULL; else a depth; else the first. There must be one. */
const TuttiVaried *tutti_varied_choose(const GArray *settings, const char *id);

gboolean tutti_varied_is_depth(const TuttiVaried *self);

/* Whether that value of it sets no limit. */
gboolean tutti_varied_is_unlimited(const TuttiVaried *self, const char *value);

/* Texts, in rising order. They include the setting's own value, unless that is a 0 which stands for
 * none or for automatic, and so has no place in the order. */
GPtrArray *tutti_varied_list_values(const TuttiVaried *self, const TuttiRecipe *recipe,
                                    guint n_features);
