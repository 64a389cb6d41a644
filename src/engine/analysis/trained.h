/* A recipe, cross-validated on a plan. Its predictions never change. Its models come and go: each
 * is fitted when it is asked for and not at hand, and comes out the same every time. Any thread may
 * ask. */
#pragma once

#include "engine/import/boosters/model-file.h"
#include "engine/inspect/study.h"
#include "engine/model/predictor.h"

/* For the fold models of all the fits in a cache together. */
#define TUTTI_FOLD_MODEL_BYTES (64 << 20)

typedef struct {
    TuttiPlan *plan;
    TuttiRecipe *recipe;
    TuttiMember *member;
    double fit_seconds, predict_seconds;
    GPtrArray *notes;
    TuttiModelFile *file; /* With what was decided about it; NULL unless it is a model file. */

    /* Private. */
    GMutex lock;
    TuttiModel **fold_models; /* For each split; NULL where it is not at hand. */
    TuttiPredictor *predictor;
    TuttiStudy *study;
    gboolean studying, refitting;
    GCond finished;
} TuttiTrained;

TuttiTrained *tutti_trained_new(TuttiPlan *plan, const TuttiRecipe *recipe, const TuttiRun *run,
                                GError **error);
/* With no predictions yet, for a project to fill in. Takes `predictor`, which may be NULL. */
TuttiTrained *tutti_trained_new_stored(TuttiPlan *plan, const TuttiRecipe *recipe,
                                       TuttiPredictor *predictor);

/* The model that predicted the rows which the plan's `split`th split holds out. */
TuttiModel *tutti_trained_dup_fold_model(const TuttiTrained *self, guint split, const TuttiRun *run,
                                         GError **error);
/* The same for a caller that will come back for it. A model that had to be fitted again stays until
 * the next trim, or until later ones need its room. */
TuttiModel *tutti_trained_keep_fold_model(const TuttiTrained *self, guint split,
                                          const TuttiRun *run, GError **error);

/* The final model, fitted on all the training rows. Once there, it stays. */
TuttiPredictor *tutti_trained_dup_predictor(const TuttiTrained *self, const TuttiRun *run,
                                            GError **error);
/* The same without fitting: borrowed, or NULL. */
const TuttiPredictor *tutti_trained_peek_predictor(const TuttiTrained *self);

/* What a boosted or bagged member did on the first split: borrowed. It is measured when it is first
 * asked for, and then stays. */
TuttiStudy *tutti_trained_measure_study(const TuttiTrained *self, const TuttiRun *run,
                                        GError **error);
/* The same without measuring: NULL where it has not been. */
TuttiStudy *tutti_trained_peek_study(const TuttiTrained *self);
/* For a project: FALSE unless the untrusted record is a sound study of this kind of member. */
gboolean tutti_trained_restore_study(TuttiTrained *self, GVariant *record, GError **error);

/* Drops the fold models that do not fit in `budget` bytes, and returns what is left of it. */
gsize tutti_trained_trim(TuttiTrained *self, gsize budget);
/* Of the predictions, the final model and the study. */
gsize tutti_trained_count_bytes(const TuttiTrained *self);

TuttiTrained *tutti_trained_ref(TuttiTrained *self);
void tutti_trained_unref(TuttiTrained *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiTrained, tutti_trained_unref)
