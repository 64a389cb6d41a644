#include "engine/tree/partition.h"

#include "engine/base/machine.h"

/* Each row is written to both sides and only one side moves on, so there is no branch to miss. */
TUTTI_INLINE gsize
partition(TuttiNode node, const TuttiBinSet *set, const guint8 *column, guint32 *rows, gsize n_rows,
          guint32 *scratch, gboolean is_category)
{
    gsize n_right = 0;

#pragma GCC unroll 4
    for (gsize i = 0; i < n_rows; i++) {
        guint32 row = rows[i];
        guint8 bin = column[row];

        rows[i - n_right] = row;
        scratch[n_right] = row;
        n_right += is_category ? tutti_set_has(set->bits, bin) : tutti_node_sends_right(&node, bin);
    }
    memcpy(rows + n_rows - n_right, scratch, n_right * sizeof *rows);
    return n_rows - n_right;
}

gsize
tutti_partition(const TuttiNode *node, const TuttiBinSet *right, const guint8 *column,
                guint32 *rows, gsize n_rows, guint32 *scratch)
{
    if (node->is_category)
        return partition(*node, right, column, rows, n_rows, scratch, TRUE);
    return partition(*node, NULL, column, rows, n_rows, scratch, FALSE);
}
