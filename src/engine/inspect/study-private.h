/* The passes that fill a study. study-measure.c runs them, and none of them calls back. */
#pragma once

#include "engine/inspect/bagging.h"
#include "engine/inspect/boosting.h"

/* With nothing but its plan and its split. */
TuttiStudy *tutti_study_new_empty(TuttiPlan *plan);

/* The rows on which errors are measured. */
typedef struct {
    TuttiSample training, held_out;
} TuttiMeasuredRows;

/* Chooses at most so many rows of each kind, and sets the study's measure and its baseline. */
TuttiMeasuredRows tutti_study_choose_rows(TuttiStudy *self, TuttiMeasure measure,
                                          gsize most_training, gsize most_held_out);
void tutti_measured_rows_clear(TuttiMeasuredRows *self);

/* A new curve of zeros. */
double *tutti_study_add_curve(TuttiStudy *self, TuttiCurve curve);

gboolean tutti_bagging_measure(TuttiStudy *study, const TuttiRecipe *recipe,
                               const TuttiModel *model, const TuttiRun *run, GError **error);

/* In this order. Each may stop early once `run` is cancelled. */
void tutti_boosting_measure_errors(TuttiStudy *study, const TuttiRun *run);
void tutti_boosting_follow_weights(TuttiStudy *study, const TuttiRun *run);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiMeasuredRows, tutti_measured_rows_clear)
