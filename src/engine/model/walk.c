/* Many rows take a step each in turn, so that their waits for memory overlap and no branch depends
 * on the data. Every other step, those that have reached a leaf drop out. */
#include "engine/model/walk.h"

#include "engine/base/machine.h"
#include "engine/model/sweep.h"

#define N_WALKERS 512

typedef struct {
    const TuttiTree *tree;
    const guint8 *ranks;
    gsize stride, n_rows;
    gboolean has_missing;
    guint32 *leaves;
} Walk;

/* A row at a leaf stays there, as a leaf's `left` is below 0. */
TUTTI_INLINE gint32
step(const TuttiTree *tree, gint32 at, const guint8 *row, gsize stride, gboolean has_missing,
     gboolean has_sets)
{
    const TuttiNode *node = &tree->nodes[at];
    gsize rank = row[node->table * stride];
    gint32 right = has_missing ? tutti_node_sends_right(node, rank) : rank > node->rank;

    if (has_sets) {
        const guint8 *set = tree->sets + tree->set_starts[(guint32)MAX(node->left, 0) / 2];
        guint32 word;

        /* A shift of a whole word needs no mask. */
        memcpy(&word, set + rank / 32 * sizeof word, sizeof word);
        right |= (gint32)(GUINT32_FROM_LE(word) >> rank % 32 & 1);
    }
    return MAX(at, node->left + right);
}

TUTTI_INLINE void
step_all(const TuttiTree *tree, gint32 *at, const guint8 *const *rows, gsize n_rows, gsize stride,
         gboolean has_missing, gboolean has_sets)
{
#pragma GCC unroll 4
    for (gsize i = 0; i < n_rows; i++)
        at[i] = step(tree, at[i], rows[i], stride, has_missing, has_sets);
}

TUTTI_INLINE void
find_starts(const TuttiTree *tree, const guint8 *ranks, gsize stride, gsize n_rows, gint32 *at)
{
    guint8 exits[N_WALKERS];

    if (tree->exit_nodes == NULL || !tutti_tree_should_sweep(tree, n_rows)) {
        memset(at, 0, n_rows * sizeof *at);
        return;
    }
    tutti_tree_sweep(tree, ranks, stride, n_rows, exits);
    for (gsize i = 0; i < n_rows; i++)
        at[i] = (gint32)tree->exit_nodes[exits[i]];
}

TUTTI_INLINE void
walk_rows(const Walk *walk, gboolean has_missing, gboolean has_sets)
{
    const TuttiTree tree = *walk->tree;
    gsize stride = walk->stride;

    for (gsize done = 0; done < walk->n_rows; done += N_WALKERS) {
        const guint8 *ranks = walk->ranks + done;
        guint32 *leaves = walk->leaves + done;
        gsize n = MIN(N_WALKERS, walk->n_rows - done);
        const guint8 *rows[N_WALKERS];
        gint32 at[N_WALKERS];

        find_starts(&tree, ranks, stride, n, at);
        for (gsize i = 0; i < n; i++)
            rows[i] = ranks + i;
        while (n > 0) {
            gsize n_kept = 0;

            /* A loop of two would be folded into one pass, whose second steps wait for its first.
             */
            step_all(&tree, at, rows, n, stride, has_missing, has_sets);
            step_all(&tree, at, rows, n, stride, has_missing, has_sets);
            for (gsize i = 0; i < n; i++) {
                gint32 left = tree.nodes[at[i]].left;

                leaves[rows[i] - ranks] = ~left;
                rows[n_kept] = rows[i];
                at[n_kept] = at[i];
                n_kept += left >= 0;
            }
            n = n_kept;
        }
    }
}

TUTTI_INLINE void
walk_any_body(const Walk *walk)
{
    if (walk->tree->set_starts != NULL)
        walk->has_missing ? walk_rows(walk, TRUE, TRUE) : walk_rows(walk, FALSE, TRUE);
    else
        walk->has_missing ? walk_rows(walk, TRUE, FALSE) : walk_rows(walk, FALSE, FALSE);
}

TUTTI_KERNEL(walk_any, (const Walk *walk), (walk))

void
tutti_tree_walk(const TuttiTree *self, const guint8 *ranks, gsize stride, gsize n_rows,
                gboolean has_missing, guint32 *leaves)
{
    walk_any(&(Walk){self, ranks, stride, n_rows, has_missing, leaves});
}
