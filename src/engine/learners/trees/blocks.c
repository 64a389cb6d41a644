#include "engine/learners/trees/blocks.h"

/* A large tree comes from memory once for each block, so its blocks are long. */
#define MAX_BLOCK_ROWS 65536
#define MAX_BLOCK_BYTES (4 << 20)
#define TYPICAL_DEPTH 12

static gsize
divide_up(gsize n, gsize divisor)
{
    return (n + divisor - 1) / divisor;
}

/* Every thread gets as many blocks. Small trees take a whole batch in the time of any part of it.
 */
static gsize
count_block_rows(const TuttiBlockWork *work, gsize n_rows, gsize n_threads)
{
    gsize row_bytes = work->ensemble->n_tables + work->n_outputs * sizeof(double);
    gboolean are_large = work->n_trees > 1 && work->ensemble->trees->exit_nodes != NULL;
    gsize most = are_large ? CLAMP(MAX_BLOCK_BYTES / row_bytes, TUTTI_ROUTE_BLOCK, MAX_BLOCK_ROWS)
                           : TUTTI_ROUTE_BLOCK;
    gsize n_blocks = divide_up(n_rows, most * n_threads) * n_threads;
    gsize grain = are_large ? TUTTI_RANK_BATCH / 4 : TUTTI_RANK_BATCH;

    return divide_up(n_rows, n_blocks * grain) * grain;
}

void
tutti_predict_in_blocks(const TuttiBlockWork *work, const TuttiDataset *dataset, TuttiRows rows,
                        double *out, const TuttiRun *run)
{
    gsize row_steps = work->ensemble->n_tables + work->n_trees * TYPICAL_DEPTH;
    int n_threads = tutti_run_threads_for(run, rows.n * row_steps);
    gsize block;

    if (rows.n == 0)
        return;
    block = count_block_rows(work, rows.n, n_threads);
#pragma omp parallel for num_threads(n_threads) schedule(dynamic) if (rows.n > block)
    for (gsize first = 0; first < rows.n; first += block) {
        if (tutti_run_is_cancelled(run))
            continue;

        g_auto(TuttiRouter) router =
            tutti_router_make(work->ensemble, dataset, rows, first, MIN(block, rows.n - first));

        work->predict(work->data, &router, out + first * work->n_outputs, run);
    }
}
