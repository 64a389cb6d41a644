/* What studies show, as translated plain text in the data's own numbers. */
#pragma once

#include "engine/base/format.h"
#include "engine/inspect/bagging.h"

/* The name of an error, and one such error in figures. */
const char *tutti_measure_title(TuttiMeasure measure);
TuttiFigure tutti_measure_format(TuttiMeasure measure, double error);
TuttiFigure tutti_study_format_error(const TuttiStudy *study, double error);

/* A value in figures, or a class's name. */
char *tutti_study_dup_answer(const TuttiStudy *study, double answer);

/* Which fold is shown, in a few words. */
char *tutti_finding_fold(const TuttiPlan *plan);

/* The fold, its numbers of rows, and the sample. */
char *tutti_finding_rows(const TuttiStudy *study);

/* The sentence that heads the panel of the member called `name`, after the step that a view's
 * round stands for. */
char *tutti_finding_study(const TuttiStudy *study, const char *name, guint step);

/* The best round, and whether later ones overfit. */
char *tutti_finding_best_round(const TuttiStudy *study);

/* Why boosting stopped early; NULL if it did not. */
char *tutti_finding_stop(const TuttiStudy *study);

/* The class that has gained the most weight by `round`. */
char *tutti_finding_class_shares(const TuttiStudy *study, guint round);

/* AdaBoost's held-out error at `round` with and without its weights. */
char *tutti_finding_votes(const TuttiStudy *study, guint round);

/* The learners that take a bagged model's members in turn: member i, from 0, is of i % len. Fewer
 * than two unless it is a mix, and the finding is then NULL. */
GPtrArray *tutti_mix_list_titles(const TuttiRecipe *recipe, guint n_members);
char *tutti_finding_mix(const TuttiRecipe *recipe, guint n_members);

/* A bagged model's final errors. */
char *tutti_finding_members(const TuttiStudy *study);

/* What the members made of a row, and why it is not `chosen_row` if it is not. */
char *tutti_finding_spread(const TuttiStudy *study, const TuttiSpread *spread, gssize chosen_row);

/* How much the members miss, and the out-of-bag score. */
char *tutti_finding_out_of_bag(const TuttiStudy *study);
