#pragma once

#include "engine/tree/bins.h"

/* Moves the rows that `node` sends left ahead of the others, keeping the order on each side, and
 * returns how many they are. `right` is the node's set if it splits on a category. `scratch` is as
 * long as `rows`. */
gsize tutti_partition(const TuttiNode *node, const TuttiBinSet *right, const guint8 *column,
                      guint32 *rows, gsize n_rows, guint32 *scratch);
