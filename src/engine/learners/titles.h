/* What people call a recipe. Its name is the id that files and the command line use. Titles are
 * translated and interned. */
#pragma once

#include "engine/learners/recipe.h"

/* “Random forest, tuned” for `forest-tuned`. A name that the user chose is its own title. */
const char *tutti_recipe_title(const TuttiRecipe *self);

/* Appends a title for each of `recipes` to `titles`, unlike any other there: recipes that would
 * share one add the settings that tell them apart, as in “Decision tree, depth 3”. */
void tutti_recipes_add_titles(const GPtrArray *recipes, TuttiTask task, GPtrArray *titles);
