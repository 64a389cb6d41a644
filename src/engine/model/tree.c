#include "engine/model/tree.h"

void
tutti_tree_clear(TuttiTree *self)
{
    g_free(self->nodes);
    g_free(self->leaves);
    g_free(self->covers);
    g_free(self->set_starts);
    g_free(self->sets);
    g_free(self->share_classes);
    g_free(self->shares);
    g_free(self->sweeps);
    g_free(self->exit_nodes);
    *self = (TuttiTree){0};
}

gsize
tutti_tree_count_bytes(const TuttiTree *self)
{
    gsize leaf_bytes = sizeof *self->leaves + sizeof *self->covers +
                       (self->set_starts != NULL ? sizeof *self->set_starts : 0);

    return sizeof *self + self->n_nodes * sizeof *self->nodes +
           tutti_tree_n_leaves(self) * leaf_bytes + self->n_set_bytes +
           self->n_sweeps * sizeof *self->sweeps +
           self->n_shares * (sizeof *self->share_classes + sizeof *self->shares);
}

double *
tutti_tree_dup_covers(const TuttiTree *self)
{
    double *covers = self->covers != NULL ? g_new0(double, self->n_nodes + 1) : NULL;

    for (guint32 node = self->n_nodes; covers != NULL && node-- > 0;) {
        gint32 left = self->nodes[node].left, is_leaf = left >> 31;
        /* Both are worked out, since a branch between them would often be mispredicted. */
        const double *children = covers + (left & ~is_leaf);
        double own[] = {children[0] + children[1], self->covers[~left & is_leaf]};

        covers[node] = own[-is_leaf];
    }
    return covers;
}

void
tutti_tree_add_shares(const TuttiTree *self, guint32 leaf, double weight, double *by_class)
{
    TuttiLeafValue own = self->leaves[leaf];

    if (own.n_shares == 0)
        by_class[own.top_class] += weight;
    for (gsize i = own.first_share; i < (gsize)own.first_share + own.n_shares; i++)
        by_class[self->share_classes[i]] += weight * self->shares[i];
}
