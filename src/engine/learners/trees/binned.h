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
    TuttiCuts *cuts; /* NULL where they are another's. */
    TuttiBins *bins;
} TuttiBinned;

/* Fits cuts to the rows where `cuts` is NULL. `work_bytes` is the memory that the caller will need
 * besides. */
gboolean tutti_binned_init(TuttiBinned *self, const TuttiFit *fit, const TuttiCuts *cuts,
                           double work_bytes, GError **error);
void tutti_binned_clear(TuttiBinned *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiBinned, tutti_binned_clear)
