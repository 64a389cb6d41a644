/* Platt scaling: the sigmoid that turns a two-class machine's decision into a probability. It is
 * fitted on decisions for points that the deciding machine never saw. */
#pragma once

#include "engine/learners/svm-solve.h"

typedef struct {
    double slope, intercept; /* Of the log odds of class 1. */
} TuttiSigmoid;

/* The arguments are those of tutti_svm_solve(). A point's copies must be next to each other. */
gboolean tutti_svm_calibrate(const TuttiSvmSpace *space, const guint32 *chosen,
                             const double *truths, guint n_chosen, TuttiSigmoid *sigmoid,
                             const TuttiRun *run, GError **error);
