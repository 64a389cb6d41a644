/* The curvature of a linear model's loss, XᵀWX plus the penalty, factorised by Cholesky. It is
 * exact for the first few hundred terms and keeps only the diagonal beyond, so that its cost stays
 * linear in the number of features. The terms are the intercept, the numbers, then the slots. */
#pragma once

#include "engine/learners/encoder.h"

typedef struct TuttiHessian TuttiHessian;

/* Each row counts for its weight times `curvature`. */
TuttiHessian *tutti_hessian_new(const TuttiFit *fit, const TuttiEncoder *encoder,
                                const TuttiEncodedRows *points, double curvature, double penalty);

/* Solves in place for `n_vectors` right-hand sides, stored one after another. */
void tutti_hessian_solve(const TuttiHessian *self, double *vectors, guint n_vectors);
void tutti_hessian_free(TuttiHessian *self);

/* Sums over rows are taken in a number of parts that depends on the data alone, so that rounding
 * is the same on any number of threads. */
guint tutti_count_parts(gsize n_rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiHessian, tutti_hessian_free)
