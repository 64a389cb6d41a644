/* What CART knows of the leaf that it is to split. */
#pragma once

#include "engine/tree/bins.h"

#define TUTTI_CART_FEATURES_AT_ONCE 5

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
    gboolean *matters; /* By feature: whether an earlier split has proved it. */
    /* Only where the leaf has more than two classes, which are numbered from 0; else 0. */
    guint n_classes;
    guint16 *classes;
    double *class_weights;
} TuttiCartLeaf;
