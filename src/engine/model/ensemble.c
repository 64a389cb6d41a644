#include "engine/model/ensemble.h"

#include <math.h>

void
tutti_ensemble_clear(TuttiEnsemble *self)
{
    for (guint i = 0; i < self->n_tables; i++)
        tutti_split_table_clear(&self->tables[i]);
    for (gsize i = 0; i < self->n_trees; i++)
        tutti_tree_clear(&self->trees[i]);
    g_free(self->tables);
    g_free(self->trees);
    *self = (TuttiEnsemble){0};
}

gsize
tutti_ensemble_count_bytes(const TuttiEnsemble *self)
{
    gsize bytes = 0;

    for (guint i = 0; i < self->n_tables; i++)
        bytes += tutti_split_table_count_bytes(&self->tables[i]);
    for (gsize i = 0; i < self->n_trees; i++)
        bytes += tutti_tree_count_bytes(&self->trees[i]);
    return bytes;
}

TuttiRule
tutti_ensemble_rule(const TuttiEnsemble *self, const TuttiTree *tree, guint32 node)
{
    const TuttiNode *split = &tree->nodes[node];
    const TuttiSplitTable *table = &self->tables[split->table];

    return (TuttiRule){table->feature, split->is_category, split->missing_right,
                       split->is_category ? NAN : table->values[split->rank - 1]};
}

GArray *
tutti_ensemble_list_levels(const TuttiEnsemble *self, const TuttiTree *tree, guint32 node)
{
    const TuttiNode *split = &tree->nodes[node];
    const TuttiSplitTable *table = &self->tables[split->table];
    GArray *codes = g_array_new(FALSE, FALSE, sizeof(gint32));

    for (guint i = 0; split->is_category && i < table->n_values; i++) {
        gint32 code = (gint32)table->values[i];

        if (tutti_set_has(tutti_tree_set_of(tree, split), i + 1) != split->missing_right)
            g_array_append_val(codes, code);
    }
    return codes;
}

guint32
tutti_ensemble_find_leaf(const TuttiEnsemble *self, const TuttiTree *tree,
                         const TuttiFeature *features, gsize row)
{
    guint32 node = 0;

    while (!tutti_tree_is_leaf(tree, node)) {
        const TuttiNode *split = &tree->nodes[node];
        const TuttiFeature *feature = &features[self->tables[split->table].feature];
        double value = split->is_category ? feature->codes[row] : feature->numbers[row];

        node = split->left + tutti_ensemble_goes_right(self, tree, node, value);
    }
    return tutti_tree_leaf_at(tree, node);
}
