/* Whether new rows as a whole come from elsewhere than the training rows: a two-sample
 * Kolmogorov–Smirnov test of each column, with Bonferroni's correction. */
#pragma once

#include "engine/uncertainty/profile.h"
#include "engine/validation/plan.h"

/* The largest gap between the two samples' cumulative shares. Missing values come first. */
double tutti_drift_distance(const TuttiProfile *profile, const TuttiFeature *trained,
                            TuttiRows trained_rows, const TuttiFeature *fresh,
                            TuttiRows fresh_rows);

/* The distance beyond which one of `n_columns` has drifted, given samples of these sizes from the
 * plan's training rows and from `table`. */
double tutti_drift_limit(const TuttiPlan *plan, gsize n_trained, const TuttiTable *table,
                         gsize n_fresh, guint n_columns);
