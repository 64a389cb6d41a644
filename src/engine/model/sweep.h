/* Routes rows through a small tree with AVX2. Every split is applied to 32 rows an instruction,
 * from the leaves up, and chooses for each row between the leaves that its two sides gave. */
#pragma once

#include "engine/model/tree.h"

/* Call once a tree has its shape. It leaves `sweeps` NULL where the tree does not suit. */
void tutti_tree_plan_sweeps(TuttiTree *self);

/* Writes each row's leaf, rounding `n_rows` up to whole batches. The rows' ranks in a table begin
 * at `ranks` + table × `stride`. Needs `sweeps`, and tutti_vectors_enabled. */
void tutti_tree_sweep(const TuttiTree *self, const guint8 *ranks, gsize stride, gsize n_rows,
                      guint8 *leaves);
