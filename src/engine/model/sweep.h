/* Routes rows through a small tree, or the top of a large one, with AVX2. Every split is applied to
 * 32 rows an instruction, from the bottom up, and chooses for each row between the exits that its
 * two sides gave. A tree's `sweeps` list its splits in that order. */
#pragma once

#include "engine/model/tree.h"

/* Call once a tree has its splits and covers, and again if its splits change. */
void tutti_tree_plan_sweeps(TuttiTree *self);

/* Whether the processor can, and there are enough rows to repay it. */
gboolean tutti_tree_should_sweep(const TuttiTree *self, gsize n_rows);

/* Writes each row's exit, rounding `n_rows` up to whole batches. That is the number of its leaf,
 * unless the tree has `exit_nodes`. The ranks in a table begin at `ranks` + table × `stride`. */
void tutti_tree_sweep(const TuttiTree *self, const guint8 *ranks, gsize stride, gsize n_rows,
                      guint8 *exits);
