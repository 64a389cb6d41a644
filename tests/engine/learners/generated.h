/* Data with a known answer, and short ways to fit and predict it. */
#pragma once

#include "engine/learners/recipe.h"

/* Unknown on every row. 0 classes make a numeric target. */
TuttiTarget *generated_target(gsize n_rows, guint n_classes);
void generated_set_truth(TuttiTarget *target, gsize row, double truth);

/* Give feature `index` zeroed cells for the caller to fill. */
double *generated_numbers(TuttiDataset *dataset, guint index);
gint32 *generated_codes(TuttiDataset *dataset, guint index, guint n_levels);

/* Two numbers and a category that decide the target, with 5% of each missing; noise; a constant. */
TuttiDataset *generated_dataset(gsize n_rows, guint n_classes, guint64 seed);

/* `settings` is like "bags=3 vote=hard". */
TuttiRecipe *generated_recipe(const char *learner, const char *settings);

/* Fits, and predicts every row of the fit's dataset. */
double *generated_predict(const TuttiFit *fit);

/* R², or its like by the Brier score, on the rows from `first` on. */
double generated_skill(const TuttiDataset *dataset, const double *predictions, gsize first);
