/* The best split of some features by squared error or Gini impurity. With two classes the Gini gain
 * is twice the gain in the squared error of a 0 or 1, so they are searched as numbers. */
#pragma once

#include "engine/tree/cart-leaf.h"
#include "engine/tree/grower.h"

/* The bytes of `cells` for a tree of `n_classes`. */
gsize tutti_cart_split_memory(guint n_classes);

/* Replaces `best` if it is not yet found or one of the features, of which there are at most
 * TUTTI_CART_FEATURES_AT_ONCE, has a split that gains more. `cells` is aligned scratch space, which
 * is all zero before and after. */
void tutti_cart_split(const TuttiCartLeaf *leaf, const guint32 *features, guint n_features,
                      gpointer cells, TuttiDivision *best);
