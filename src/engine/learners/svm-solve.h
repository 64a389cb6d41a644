/* One call of libsvm, with an RBF kernel, that can be walked away from. */
#pragma once

#include "engine/learners/encoder.h"

typedef struct {
    const TuttiEncoder *encoder;
    TuttiEncodedRows points;
    gboolean regression;
    double gamma, cost, epsilon;
    double most_table_bytes; /* See svm-table.h. It changes the speed and never the result. */
} TuttiSvmSpace;

/* Fits f(x) = offset + Σ coefficients[i] × K(x, point chosen[i]) to `truths`, which for classes are
 * 1 and −1, both present. A point may be chosen several times. */
gboolean tutti_svm_solve(const TuttiSvmSpace *space, const guint32 *chosen, const double *truths,
                         guint n_chosen, double *coefficients, double *offset, const TuttiRun *run,
                         GError **error);
