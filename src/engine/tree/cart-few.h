/* Nine in ten of a deep tree's leaves have only a few rows. Trying each row's bin as the threshold
 * against all the others takes more arithmetic than a histogram, but it is in vectors and has no
 * branch to miss. */
#pragma once

#include "engine/tree/cart-split.h"

gboolean tutti_cart_leaf_has_few(const TuttiCartLeaf *leaf);

/* As tutti_cart_split() on each of `features` in turn, to single precision. */
void tutti_cart_split_few(const TuttiCartLeaf *leaf, const guint32 *features, guint n_features,
                          gpointer cells, TuttiDivision *best);
