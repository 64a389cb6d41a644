/* One model to train, which opens to show its name and settings. Emits "changed" and "removed". */
#pragma once

#include "engine/learners/recipe.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(TuttiRecipeRow, tutti_recipe_row, TUTTI, RECIPE_ROW, AdwExpanderRow)

/* Edits a copy of `recipe`. */
TuttiRecipeRow *tutti_recipe_row_new(const TuttiRecipe *recipe, TuttiTask task);
const TuttiRecipe *tutti_recipe_row_get_recipe(TuttiRecipeRow *self);

/* Brings the row's summary up to date, and tells whether it can be trained as it stands. */
gboolean tutti_recipe_row_check(TuttiRecipeRow *self, const char *title, gboolean name_is_taken);
