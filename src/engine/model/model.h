/* A fitted function from a dataset's features to a value, or to a probability for each class. */
#pragma once

#include "engine/base/run.h"
#include "engine/data/dataset.h"

typedef struct TuttiAdditive TuttiAdditive;
typedef struct TuttiModel TuttiModel;

typedef struct {
    /* Writes rows.n × n_outputs numbers by row: a value, or each class's probability. May stop
     * early once `run` is cancelled. */
    void (*predict)(const TuttiModel *self, const TuttiDataset *dataset, TuttiRows rows,
                    double *out, const TuttiRun *run);
    void (*clear)(TuttiModel *self);
    /* Optional: fills in the zeroed `sum` (additive.h). FALSE where that output is no sum. */
    gboolean (*as_sum)(const TuttiModel *self, guint output, TuttiAdditive *sum);
    /* Bagged models only: how often a bag drew each training row, and its own predictions. */
    void (*count_draws)(const TuttiModel *self, guint bag, guint32 *by_training_row);
    void (*predict_bag)(const TuttiModel *self, guint bag, const TuttiDataset *dataset,
                        TuttiRows rows, double *out, const TuttiRun *run);

    gsize (*count_bytes)(const TuttiModel *self); /* Roughly, for the memory budget. */
    const char *id;                               /* In project files. */
    /* Adds what predicting needs to an a{sv} record, which the model outlives. */
    void (*store)(const TuttiModel *self, GVariantBuilder *record);
    /* NULL unless the untrusted record is sound and suits `schema`. */
    TuttiModel *(*restore)(GVariant *record, const TuttiSchema *schema);
} TuttiModelClass;

/* The first field of each kind's own model. Immutable once fitted, and independent of the dataset
 * that it was fitted on. */
struct TuttiModel {
    const TuttiModelClass *klass;
    guint n_outputs; /* 1, or the number of classes. */
    guint n_bags;
    GPtrArray *notes; /* Such as why it stopped early, or that it saw only a sample. */
};

/* A zeroed model of `size` bytes. */
gpointer tutti_model_new(gsize size, const TuttiModelClass *klass, guint n_outputs);
gboolean tutti_model_predict(const TuttiModel *self, const TuttiDataset *dataset, TuttiRows rows,
                             double *out, const TuttiRun *run, GError **error);
gsize tutti_model_count_bytes(const TuttiModel *self);
TuttiModel *tutti_model_ref(TuttiModel *self);
void tutti_model_unref(TuttiModel *self);

/* Turns scores into probabilities in place. */
void tutti_softmax(double *scores, guint n_classes);
/* The same. The log of the sum of the scores' exponentials is `top` plus the log of the result. */
double tutti_softmax_and_sum(double *scores, guint n_classes, double *top);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiModel, tutti_model_unref)
