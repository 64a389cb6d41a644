/* Data and fits for the tests of the tree learners. */
#pragma once

#include "engine/learners/recipe.h"

/* Three features of whole numbers below 100, so that binning loses nothing, and a noisy target:
 * a number, or that cut into two or three classes. With `untidy`, further features are added, some
 * of them categories, all with gaps. */
TuttiDataset *trial_dataset(gsize n_rows, guint n_classes, gboolean untidy);

/* Gives each level a name, which a schema needs. */
void trial_name_levels(TuttiDataset *dataset, TuttiFeature *feature);

/* `settings` is a learner's id and its parameters: "xgb trees=5 depth=2". What `fit` leaves out is
 * every row of `dataset`. */
TuttiModel *trial_try(const TuttiDataset *dataset, const char *settings, TuttiFit fit,
                      GError **error);
TuttiModel *trial_fit(const TuttiDataset *dataset, const char *settings);

/* For every row. */
double *trial_predict(const TuttiModel *model, const TuttiDataset *dataset);

void trial_assert_close(const double *values, const double *expected, gsize n, double tolerance);
