/* A study's figures as CSV text, with untranslated headings. */
#pragma once

#include "engine/import/join/join.h"
#include "engine/inspect/study.h"

/* A line for each round of boosting, or for each bagged member. */
GString *tutti_study_steps_csv(const TuttiStudy *study);

/* A line for each training row, with its weight before and after `round`, from 1. Only for a study
 * of which tutti_boosting_reweights() holds. `training` names the rows. */
GString *tutti_study_weights_csv(const TuttiStudy *study, const TuttiJoin *training, guint round,
                                 const TuttiRun *run, GError **error);
