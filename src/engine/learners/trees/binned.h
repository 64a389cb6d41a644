/* A dataset's rows in the form that the tree grower takes. */
#pragma once

#include "engine/learners/learner.h"
#include "engine/tree/bins.h"

/* Those of a fit's rows that have some weight, so that the others leave no trace in a model. */
typedef struct {
    TuttiSpacing spacing; /* The caller may set this first. */
    TuttiRows rows;
    guint32 *positions; /* Of each among the fit's rows. */
    double *weights;
    double *values;  /* For regression. */
    gint32 *classes; /* For classes. */
    guint n_classes;
    TuttiBins *bins;
} TuttiBinned;

/* Fits `*cuts` to the rows, unless they are there already; the caller frees them, even on failure.
 * `work_bytes` is the memory that the caller will need besides. */
gboolean tutti_binned_init(TuttiBinned *self, const TuttiFit *fit, TuttiCuts **cuts,
                           double work_bytes, GError **error);
void tutti_binned_clear(TuttiBinned *self);

/* One for each feature. */
TuttiInput *tutti_dataset_list_inputs(const TuttiDataset *dataset);

/* Incomplete once `run` is cancelled. */
TuttiBins *tutti_dataset_bin(const TuttiDataset *dataset, TuttiRows rows, const TuttiCuts *cuts,
                             const TuttiRun *run);

/* Adds each feature's share of `gains` to `by_feature`. */
void tutti_gains_add_shares(const double *gains, guint n_features, double *by_feature);

/* How many rows to predict at a time, so that every thread has some. */
gsize tutti_predict_block_rows(gsize n_rows, const TuttiRun *run);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiBinned, tutti_binned_clear)
