#include "engine/learners/trees/blocks.h"

/* A large tree comes from memory once for each block, so its blocks are long. */
#define MAX_BLOCK_ROWS 65536
#define MAX_BLOCK_BYTES (4 << 20)
#define TYPICAL_DEPTH 12

static gsize
most_block_rows(const TuttiBlockWork *work)
{
    gsize row_bytes = work->ensemble->n_tables + work->n_outputs * sizeof(double);

    if (work->n_trees < 2 || work->ensemble->trees->sweeps != NULL)
        return TUTTI_ROUTE_BLOCK;
    return CLAMP(MAX_BLOCK_BYTES / row_bytes, TUTTI_ROUTE_BLOCK, MAX_BLOCK_ROWS);
}

static gsize
divide_up(gsize n, gsize divisor)
{
    return (n + divisor - 1) / divisor;
}

void
tutti_predict_in_blocks(const TuttiBlockWork *work, const TuttiDataset *dataset, TuttiRows rows,
                        double *out, const TuttiRun *run)
{
    gsize row_steps = work->ensemble->n_tables + work->n_trees * TYPICAL_DEPTH;
    int n_threads = tutti_run_threads_for(run, rows.n * row_steps);
    gsize n_blocks = MAX(divide_up(rows.n, most_block_rows(work) * n_threads), 1) * n_threads;
    gsize block = divide_up(rows.n, n_blocks * TUTTI_RANK_BATCH) * TUTTI_RANK_BATCH;

    if (rows.n == 0)
        return;
#pragma omp parallel for num_threads(n_threads) schedule(dynamic) if (rows.n > block)
    for (gsize first = 0; first < rows.n; first += block) {
        if (tutti_run_is_cancelled(run))
            continue;

        g_auto(TuttiRouter) router =
            tutti_router_make(work->ensemble, dataset, rows, first, MIN(block, rows.n - first));

        work->predict(work->data, &router, out + first * work->n_outputs, run);
    }
}
