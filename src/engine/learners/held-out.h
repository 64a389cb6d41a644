/* Sets some of a fit's own rows aside, to learn from them when to stop. They are set aside as the
 * folds are: groups stay whole, and under time order the latest rows go. */
#pragma once

#include "engine/learners/learner.h"

/* The part of each of the fit's rows; under time order 0 is the latest. It is `n_parts`, which is
 * below 256, for a row without weight and for the first few of a class. Each `deal` differs. */
guint8 *tutti_fit_deal_parts(const TuttiFit *fit, guint n_parts, guint deal);

/* A flag for each of the fit's rows: the `part`th of `n_parts`, which differ unless the rows are in
 * time order. Classes are spread evenly where there are no groups. NULL where the part or the rest
 * would be empty. */
gboolean *tutti_fit_hold_out(const TuttiFit *fit, guint part, guint n_parts);

/* Whether a fit of `recipe` sets rows aside, and so needs its `folds`. */
gboolean tutti_recipe_holds_out(const TuttiRecipe *recipe);
