/* Puts the unfolded part of a tree into words, as boxes on a chart. */
#pragma once

#include "charts/plot.h"
#include "engine/inspect/tree-reading.h"

typedef struct {
    const TuttiTreeReading *reading;
    const TuttiDataset *scored;
    const TuttiView *view; /* Its row is one of `scored`. */
    const char *key;       /* Tells this tree from any other, whose nodes were toggled before. */
} TuttiShownTree;

/* Unfolds the view's levels and the way to its row, but for the nodes that it has toggled. Returns
 * a sentence about the tree, or about the row's way through it. */
char *tutti_chart_show_tree(TuttiChart *chart, const TuttiShownTree *shown, const char *row_name);
