#include "engine/model/router.h"

#include "engine/base/machine.h"
#include "engine/model/sweep.h"
#include "engine/model/walk.h"

/* Fewer rows do not repay their ranking. */
#define MIN_RANKED_ROWS 8
#define CACHE_LINE 64
#define GROUP_TREES 4

static gboolean
ranks_fit_bytes(const TuttiEnsemble *ensemble)
{
    for (guint i = 0; i < ensemble->n_tables; i++)
        if (ensemble->tables[i].n_values > TUTTI_MAX_RANK)
            return FALSE;
    return TRUE;
}

static gboolean
are_consecutive(const guint32 *index, gsize n_rows)
{
    for (gsize i = 1; i < n_rows; i++)
        if (index[i] != index[0] + i)
            return FALSE;
    return TRUE;
}

TuttiRouter
tutti_router_make_blank(guint n_tables, gsize n_rows)
{
    /* An odd number of lines, so that a row's ranks do not all compete for one part of the cache.
     */
    gsize stride = ((n_rows + TUTTI_RANK_BATCH + CACHE_LINE - 1) / CACHE_LINE | 1) * CACHE_LINE;
    TuttiRouter self = {n_rows, tutti_pages_new(MAX(n_tables, 1) * stride), stride, TRUE};

    for (gsize i = 0; i < n_tables; i++)
        memset(self.ranks + i * stride + n_rows, 0, stride - n_rows);
    /* A leaf names the first table, even where there is none. */
    if (n_tables == 0)
        memset(self.ranks, 0, stride);
    return self;
}

TuttiRouter
tutti_router_make(const TuttiEnsemble *ensemble, const TuttiDataset *dataset, TuttiRows rows,
                  gsize first, gsize n_rows)
{
    const guint32 *index = rows.index != NULL ? rows.index + first : NULL;
    gsize first_row = index != NULL ? 0 : first;
    TuttiRouter self;

    if (n_rows < MIN_RANKED_ROWS || !ranks_fit_bytes(ensemble))
        return (TuttiRouter){.n_rows = n_rows,
                             .ensemble = ensemble,
                             .features = dataset->features,
                             .index = index,
                             .first_row = first_row};
    if (index != NULL && are_consecutive(index, n_rows)) {
        first_row = index[0];
        index = NULL;
    }
    self = tutti_router_make_blank(ensemble->n_tables, n_rows);
    self.has_missing = FALSE;
    for (guint i = 0; i < ensemble->n_tables; i++) {
        const TuttiSplitTable *table = &ensemble->tables[i];
        const TuttiFeature *feature = &dataset->features[table->feature];
        guint8 *ranks = self.ranks + i * self.stride;

        if (table->is_category) {
            tutti_split_table_rank_levels(table, feature->codes + first_row, index, n_rows, ranks);
            continue;
        }
        tutti_split_table_rank_numbers(table, feature->numbers + first_row, index, n_rows, ranks);
        self.has_missing = self.has_missing || memchr(ranks, TUTTI_RANK_MISSING, n_rows) != NULL;
    }
    return self;
}

TuttiRouter *
tutti_router_new(const TuttiEnsemble *ensemble, const TuttiDataset *dataset, TuttiRows rows)
{
    TuttiRouter self = tutti_router_make(ensemble, dataset, rows, 0, rows.n);

    return g_memdup2(&self, sizeof self);
}

void
tutti_router_clear(TuttiRouter *self)
{
    g_aligned_free(self->ranks);
}

void
tutti_router_free(TuttiRouter *self)
{
    tutti_router_clear(self);
    g_free(self);
}

/* Whether one sweep takes the rows to their leaves. */
static gboolean
sweeps_whole(const TuttiTree *tree, const TuttiRouter *router, gsize n_rows)
{
    return router->ranks != NULL && tree->exit_nodes == NULL &&
           tutti_tree_should_sweep(tree, n_rows);
}

void
tutti_tree_route(const TuttiTree *self, const TuttiRouter *router, gsize first, gsize n_rows,
                 guint32 *leaves)
{
    if (router->ranks == NULL) {
        for (gsize i = first; i < first + n_rows; i++)
            *leaves++ = tutti_ensemble_find_leaf(router->ensemble, self, router->features,
                                                 router->index != NULL ? router->index[i]
                                                                       : router->first_row + i);
        return;
    }
    if (!sweeps_whole(self, router, n_rows)) {
        tutti_tree_walk(self, router->ranks + first, router->stride, n_rows, router->has_missing,
                        leaves);
        return;
    }
    for (gsize done = 0; done < n_rows; done += TUTTI_ROUTE_BLOCK) {
        gsize n = MIN(TUTTI_ROUTE_BLOCK, n_rows - done);
        guint8 swept[TUTTI_ROUTE_BLOCK];

        tutti_tree_sweep(self, router->ranks + first + done, router->stride, n, swept);
        for (gsize i = 0; i < n; i++)
            leaves[done + i] = swept[i];
    }
}

static void
add_one(const TuttiTree *tree, const TuttiRouter *router, gsize first, gsize n_rows, double *sums)
{
    guint32 leaves[TUTTI_ROUTE_BLOCK];

    for (gsize done = 0; done < n_rows; done += TUTTI_ROUTE_BLOCK) {
        gsize n = MIN(TUTTI_ROUTE_BLOCK, n_rows - done);

        tutti_tree_route(tree, router, first + done, n, leaves);
#pragma GCC unroll 4
        for (gsize i = 0; i < n; i++)
            sums[done + i] += tree->leaves[leaves[i]].value;
    }
}

/* A batch's ranks stay in the cache for all these trees, and a row's sum in a register. */
static void
add_group(const TuttiTree *trees, gsize step, const TuttiRouter *router, gsize first, gsize n_rows,
          double *restrict sums)
{
    const TuttiLeafValue *values[GROUP_TREES];
    guint8 leaves[GROUP_TREES][TUTTI_RANK_BATCH];

    for (gsize t = 0; t < GROUP_TREES; t++)
        values[t] = trees[t * step].leaves;
    for (gsize done = 0; done < n_rows; done += TUTTI_RANK_BATCH) {
        gsize n = MIN(TUTTI_RANK_BATCH, n_rows - done);

        for (gsize t = 0; t < GROUP_TREES; t++)
            tutti_tree_sweep(&trees[t * step], router->ranks + first + done, router->stride, n,
                             leaves[t]);
        for (gsize i = 0; i < n; i++) {
            double sum = sums[done + i];

#pragma GCC unroll 8
            for (gsize t = 0; t < GROUP_TREES; t++)
                sum += values[t][leaves[t][i]].value;
            sums[done + i] = sum;
        }
    }
}

void
tutti_trees_add_values(const TuttiTree *trees, gsize n_trees, gsize step, const TuttiRouter *router,
                       gsize first, gsize n_rows, double *sums)
{
    for (gsize t = 0; t < n_trees;) {
        gsize n = 0;

        while (n < MIN(GROUP_TREES, n_trees - t) &&
               sweeps_whole(&trees[(t + n) * step], router, n_rows))
            n++;
        if (n == GROUP_TREES)
            add_group(&trees[t * step], step, router, first, n_rows, sums);
        else
            add_one(&trees[t * step], router, first, n_rows, sums);
        t += n == GROUP_TREES ? n : 1;
    }
}

void
tutti_tree_predict(const TuttiTree *self, const TuttiRouter *router, gsize first, gsize n_rows,
                   double *out)
{
    guint32 leaves[TUTTI_ROUTE_BLOCK];

    memset(out, 0, n_rows * MAX(self->n_classes, 1) * sizeof *out);
    if (self->n_classes == 0) {
        add_one(self, router, first, n_rows, out);
        return;
    }
    for (gsize done = 0; done < n_rows; done += TUTTI_ROUTE_BLOCK) {
        gsize n = MIN(TUTTI_ROUTE_BLOCK, n_rows - done);

        tutti_tree_route(self, router, first + done, n, leaves);
        for (gsize i = 0; i < n; i++)
            tutti_tree_add_shares(self, leaves[i], 1, out + (done + i) * self->n_classes);
    }
}
