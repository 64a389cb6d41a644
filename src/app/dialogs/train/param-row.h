/* The control for one parameter, built from its declaration. It writes each allowed value into the
 * recipe, shows why another is refused, and emits "changed" either way. */
#pragma once

#include "engine/learners/recipe.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(TuttiParamRow, tutti_param_row, TUTTI, PARAM_ROW, AdwActionRow)

/* `recipe` must outlive the row. */
TuttiParamRow *tutti_param_row_new(TuttiRecipe *recipe, const TuttiParam *param, TuttiTask task);
gboolean tutti_param_row_is_valid(TuttiParamRow *self);
void tutti_param_row_reset(TuttiParamRow *self);

/* Such as "Depth: 4"; NULL where the value is the initial one. */
char *tutti_param_row_dup_change(TuttiParamRow *self);

/* Shows `problem` under `row`'s title, in the colour of errors; without one, `help`. */
void tutti_row_show_problem(AdwActionRow *row, const char *problem, const char *help);
