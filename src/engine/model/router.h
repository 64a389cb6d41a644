/* Sends some rows down an ensemble's trees, and numbers them by their position. A few rows are
 * compared with the thresholds one by one. Many are first ranked among the thresholds, which routes
 * them exactly alike and lets a split compare bytes. Threads may share one. */
#pragma once

#include "engine/model/ensemble.h"

/* How many rows to route at a time, so that their leaves stay in the cache. */
#define TUTTI_ROUTE_BLOCK 2048

typedef struct {
    gsize n_rows;
    guint8 *ranks; /* By table, then row. NULL where the rows are compared one by one. */
    gsize stride;
    gboolean has_missing;

    /* Only without `ranks`. */
    const TuttiEnsemble *ensemble;
    const TuttiFeature *features;
    const guint32 *index;
    gsize first_row; /* Where there is no index. */
} TuttiRouter;

/* For `n_rows` of `rows`, from the position `first` on. The arguments must outlive it. */
TuttiRouter tutti_router_make(const TuttiEnsemble *ensemble, const TuttiDataset *dataset,
                              TuttiRows rows, gsize first, gsize n_rows);
/* For all of `rows`. */
TuttiRouter *tutti_router_new(const TuttiEnsemble *ensemble, const TuttiDataset *dataset,
                              TuttiRows rows);
/* With room for ranks that the caller works out. */
TuttiRouter tutti_router_make_blank(guint n_tables, gsize n_rows);
void tutti_router_clear(TuttiRouter *self);
void tutti_router_free(TuttiRouter *self);

/* The number of the leaf that each of `n_rows` rows, from `first` on, ends in. */
void tutti_tree_route(const TuttiTree *self, const TuttiRouter *router, gsize first, gsize n_rows,
                      guint32 *leaves);

/* Writes by row each leaf's value, or its share of each class. */
void tutti_tree_predict(const TuttiTree *self, const TuttiRouter *router, gsize first, gsize n_rows,
                        double *out);

/* Adds to each row's sum its leaf's value in `n_trees` trees, in order, which lie `step` apart.
 * `sums` begins at `first`. */
void tutti_trees_add_values(const TuttiTree *trees, gsize n_trees, gsize step,
                            const TuttiRouter *router, gsize first, gsize n_rows, double *sums);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiRouter, tutti_router_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiRouter, tutti_router_free)
