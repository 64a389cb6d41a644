/* Grows CART trees, by squared error or Gini impurity. Most of a deep tree's leaves are small and
 * each may try other features, so nothing is kept from parent to child: a leaf's rows are summed
 * a few features at a time, and only the bins that they fall in are searched and cleared. */
#pragma once

#include "engine/tree/grower.h"

typedef struct {
    guint n_classes;       /* 0 for regression. */
    const double *values;  /* By row, for regression. */
    const gint32 *classes; /* By row, for classes. */
    guint max_depth;       /* 0 for no limit. */
    guint min_leaf;        /* In rows, whatever their weights. */
    guint n_tried;         /* Features drawn for each split; 0 for all. */
} TuttiCartSettings;

typedef struct TuttiCart TuttiCart;

/* Uses all the threads of `run`. The arguments must outlive it. */
TuttiCart *tutti_cart_new(const TuttiBins *bins, const TuttiCartSettings *settings,
                          const TuttiRun *run);
void tutti_cart_free(TuttiCart *self);

/* About the most bytes that one takes, with the tree it is growing. */
double tutti_cart_memory(gsize n_rows, guint n_classes, guint n_threads);

/* Grows a tree on the rows whose weight is above 0, of which there must be some, and adds its gains
 * to `gains`, by feature, unless that is NULL. `seed` draws the features, and settles ties between
 * them. What a tree proves of a category (see cart-levels.h) holds for the later ones. */
TuttiTree tutti_cart_grow(TuttiCart *self, const double *weights, guint64 seed, double *gains);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiCart, tutti_cart_free)
