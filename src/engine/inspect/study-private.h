/* How study.c fills, stores and frees its two kinds of detail. */
#pragma once

#include "engine/inspect/sample.h"
#include "engine/inspect/study.h"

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
GVariant *tutti_bagging_to_variant(const TuttiStudy *study);
gboolean tutti_bagging_restore(TuttiStudy *study, GVariant *record);
void tutti_bagging_free(TuttiBagging *self);

gboolean tutti_boosting_measure(TuttiStudy *study, TuttiModel *model, const TuttiRun *run,
                                GError **error);
GVariant *tutti_boosting_to_variant(const TuttiStudy *study);
gboolean tutti_boosting_restore(TuttiStudy *study, GVariant *record);
void tutti_boosting_free(TuttiBoosting *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiMeasuredRows, tutti_measured_rows_clear)
