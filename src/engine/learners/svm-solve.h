/* One call of libsvm, with an RBF kernel, that can be walked away from. */
#pragma once

#include "engine/learners/encoder.h"

typedef struct {
    const TuttiEncoder *encoder;
    TuttiPoints points;
    gboolean regression;
    double gamma, cost, epsilon;
} TuttiSvmSpace;

/* Fits f(x) = offset + Σ coefficients[i] × K(x, point chosen[i]) to `truths`, which for classes are
 * 1 and −1, both present. A point may be chosen several times. */
gboolean tutti_svm_solve(const TuttiSvmSpace *space, const guint32 *chosen, const double *truths,
                         guint n_chosen, double *coefficients, double *offset, const TuttiRun *run,
                         GError **error);

/* Points stored by column, so that the kernel of one point with all of them is a few vector loops.
 * libsvm's own prediction walks sparse lists instead, and is several times slower. */
typedef struct {
    gsize n_points;
    guint n_numbers, n_groups;
    double gamma;
    TuttiPoints columns;
} TuttiKernel;

TuttiKernel tutti_kernel_new(const TuttiSvmSpace *space, const guint32 *chosen, gsize n_chosen);
void tutti_kernel_evaluate(const TuttiKernel *self, const float *numbers, const gint32 *slots,
                           float *out);
void tutti_kernel_clear(TuttiKernel *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiKernel, tutti_kernel_clear)
