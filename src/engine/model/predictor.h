/* What answers for any rows, whether it is one model or a combination of several. It needs neither
 * the table nor the analysis that it came from. Immutable. */
#pragma once

#include "engine/model/member.h"
#include "engine/model/model.h"

typedef struct TuttiPredictor TuttiPredictor;

typedef struct {
    TuttiMember *(*predict)(const TuttiPredictor *self, const TuttiDataset *dataset,
                            const TuttiRun *run, GError **error);
    void (*clear)(TuttiPredictor *self);
} TuttiPredictorClass;

/* The first field of each kind's own predictor. */
struct TuttiPredictor {
    const TuttiPredictorClass *klass;
    char *name; /* Of its member. */
    TuttiSchema *schema;
    TuttiModel *model; /* NULL where it is not one model. */
};

/* A zeroed predictor of `size` bytes. */
gpointer tutti_predictor_new(gsize size, const TuttiPredictorClass *klass, const char *name,
                             TuttiSchema *schema);
TuttiPredictor *tutti_predictor_new_for_model(const char *name, TuttiSchema *schema,
                                              TuttiModel *model);

/* Every row of `dataset`, which has the features of the predictor's schema. */
TuttiMember *tutti_predictor_predict(const TuttiPredictor *self, const TuttiDataset *dataset,
                                     const TuttiRun *run, GError **error);
/* The same, once the features have been found in `table`. `notes` may be NULL. */
TuttiMember *tutti_predictor_predict_table(const TuttiPredictor *self, TuttiTable *table,
                                           GPtrArray *notes, const TuttiRun *run, GError **error);

/* Puts a model's predictions for `rows` in their places in `member`. */
gboolean tutti_model_fill_member(const TuttiModel *model, const TuttiDataset *dataset,
                                 TuttiRows rows, TuttiMember *member, const TuttiRun *run,
                                 GError **error);
/* One row's, as a model gives it. */
void tutti_member_set_prediction(TuttiMember *member, gsize row, const double *prediction);

TuttiPredictor *tutti_predictor_ref(TuttiPredictor *self);
void tutti_predictor_unref(TuttiPredictor *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiPredictor, tutti_predictor_unref)
