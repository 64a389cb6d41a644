#pragma once

#include "engine/inspect/study.h"

/* Generated tables have the features a, b and c, each uniform in [0, 1), and the target y. */
#define SUPPORT_NOISE 0.3

/* y = sin(6a) + 2b + normal noise; or, with classes, that cut into so many bands. */
char *support_wave_csv(gsize n_rows, guint n_classes, guint64 seed);

/* The last column is the target. `test_csv` may be NULL, for five folds. */
TuttiPlan *support_plan(const char *csv, const char *test_csv, TuttiTask task);
TuttiPlan *support_wave_plan(gsize n_rows, guint n_classes);

/* `words` is a learner's id and its settings, such as "forest trees=5". */
TuttiRecipe *support_recipe(const char *words);

/* `model` may be NULL. */
TuttiStudy *support_study(TuttiPlan *plan, const char *words, TuttiModel **model);

/* What the model predicts for the study's held-out rows, by row. */
double *support_predict_held_out(const TuttiStudy *study, const TuttiModel *model);

/* The study's measure of such predictions. */
double support_held_out_error(const TuttiStudy *study, const double *outputs);
