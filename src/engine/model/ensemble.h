/* The one form of fitted trees, whatever made them. It says where a row ends in each tree; how the
 * leaves add up to a prediction is left to the model that holds it. Immutable once built. */
#pragma once

#include "engine/data/dataset.h"
#include "engine/model/tree.h"

typedef struct {
    guint n_tables;
    TuttiSplitTable *tables; /* In the order of their features. A category has at most one. */
    gsize n_trees;
    TuttiTree *trees;
} TuttiEnsemble;

/* A split in terms of the data. */
typedef struct {
    guint feature;
    gboolean is_category;
    gboolean missing_right;
    double threshold; /* Numbers up to this go left; infinity parts missing from known. */
} TuttiRule;

void tutti_ensemble_clear(TuttiEnsemble *self);
gsize tutti_ensemble_count_bytes(const TuttiEnsemble *self);

/* These take a split of one of the ensemble's trees. */
TuttiRule tutti_ensemble_rule(const TuttiEnsemble *self, const TuttiTree *tree, guint32 node);
/* The gint32 codes of the levels that go the other way than missing values do, ascending. */
GArray *tutti_ensemble_list_levels(const TuttiEnsemble *self, const TuttiTree *tree, guint32 node);

/* `value` is a number or a level's code, and NaN where missing. */
static inline gboolean
tutti_ensemble_goes_right(const TuttiEnsemble *self, const TuttiTree *tree, guint32 node,
                          double value)
{
    const TuttiNode *split = &tree->nodes[node];
    const TuttiSplitTable *table = &self->tables[split->table];

    if (G_UNLIKELY(tutti_split_table_misses(table, value)))
        return split->missing_right;
    if (split->is_category)
        return tutti_set_has(tutti_tree_set_of(tree, split),
                             tutti_split_table_rank_level(table, (gint32)value));
    return value > table->values[split->rank - 1];
}

/* The number of the leaf that a row ends in. router.h is quicker for many rows. */
guint32 tutti_ensemble_find_leaf(const TuttiEnsemble *self, const TuttiTree *tree,
                                 const TuttiFeature *features, gsize row);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiEnsemble, tutti_ensemble_clear)
