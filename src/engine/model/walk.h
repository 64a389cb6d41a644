/* Routes rows through a tree of any size, on any processor. */
#pragma once

#include "engine/model/tree.h"

/* Writes each row's leaf. The rows' ranks in a table begin at `ranks` + table × `stride`. */
void tutti_tree_walk(const TuttiTree *self, const guint8 *ranks, gsize stride, gsize n_rows,
                     gboolean has_missing, guint32 *leaves);
