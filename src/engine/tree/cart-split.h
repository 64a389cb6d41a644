/* The best split of one feature by squared error or Gini impurity. With two classes the Gini gain
 * is twice the gain in the squared error of a 0 or 1, so they are searched as numbers. */
#pragma once

#include "engine/tree/grower.h"

/* A weight, and that weight times a value. */
typedef double TuttiMass __attribute__((vector_size(2 * sizeof(double))));

/* A leaf's rows, with what is summed of each, in the same order. */
typedef struct {
    const TuttiBins *bins;
    const guint32 *rows;
    gsize n_rows;
    guint min_leaf;
    TuttiMass *masses;
    TuttiMass total;
    double gain_factor;
    /* Only where the leaf has more than two classes, which are numbered from 0; else 0. */
    guint n_classes;
    guint16 *classes;
    double *class_weights;
} TuttiCartLeaf;

/* The bytes of `cells` for a tree of `n_classes`. */
gsize tutti_cart_split_memory(guint n_classes);

/* Replaces `best` if it is not yet found or `feature` has a split that gains more. `cells` is
 * aligned scratch space, which is all zero before and after. */
void tutti_cart_split(const TuttiCartLeaf *leaf, guint feature, gpointer cells,
                      TuttiDivision *best);
