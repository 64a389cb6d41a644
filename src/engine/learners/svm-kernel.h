/* The RBF kernel of any points with a fixed set of them, for predicting. The set is stored in tiles
 * by column, which makes a few vector loops of what libsvm does by walking sparse lists. */
#pragma once

#include "engine/learners/svm-solve.h"

/* Rows that are evaluated together share each tile while it is in the cache. */
#define TUTTI_KERNEL_ROWS 16

typedef struct {
    gsize n_points;
    gsize stride; /* `n_points`, rounded up to whole tiles. */
    guint n_numbers, n_groups;
    float gamma;
    TuttiEncodedRows tiles;
} TuttiKernel;

/* Of the `chosen` among the space's points, which need not be sorted. */
TuttiKernel tutti_kernel_new(const TuttiSvmSpace *space, TuttiRows chosen);

/* Writes its points out again, one after the other. */
void tutti_kernel_copy_points(const TuttiKernel *self, TuttiEncodedRows out);

/* Writes `stride` numbers for each of `rows`, which need not be sorted. */
void tutti_kernel_evaluate(const TuttiKernel *self, const TuttiEncodedRows *points, TuttiRows rows,
                           float *out);

/* The sum of the products of the two. */
double tutti_kernel_weigh(const float *coefficients, const float *closeness, gsize n);
void tutti_kernel_clear(TuttiKernel *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiKernel, tutti_kernel_clear)
