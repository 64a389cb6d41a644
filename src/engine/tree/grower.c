#include "engine/tree/grower.h"

#include "engine/base/machine.h"
#include "engine/tree/crew.h"
#include "engine/tree/partition.h"

/* Fewer rows are partitioned sooner than a thread answers. */
#define MIN_PARALLEL_ROWS 2048

static const TuttiGrowingNode blank_leaf = {.node.left = -1};

typedef struct {
    TuttiGrower *grower;
    const TuttiLeaf *parent;
    TuttiLeaf *const *children;
} Parting;

static void
free_leaf(gpointer data)
{
    TuttiLeaf *leaf = data;

    g_aligned_free(leaf->memory);
    g_free(leaf);
}

TuttiGrower *
tutti_grower_new(const TuttiBins *bins, guint n_shards, gsize leaf_memory, const TuttiRun *run)
{
    TuttiGrower *self = g_new0(TuttiGrower, 1);
    gsize rows_size = (bins->n_rows + TUTTI_ROWS_AHEAD) * sizeof *self->rows;

    self->bins = bins;
    self->run = run;
    self->n_shards = CLAMP(n_shards, 1, TUTTI_MAX_SHARDS);
    self->rows = tutti_pages_new(rows_size);
    self->scratch = tutti_pages_new(rows_size);
    self->drafts = g_array_new(FALSE, FALSE, sizeof(TuttiGrowingNode));
    self->sets = g_array_new(FALSE, FALSE, 1);
    self->share_classes = g_array_new(FALSE, FALSE, sizeof(guint16));
    self->shares = g_array_new(FALSE, FALSE, sizeof(double));
    self->leaves = g_ptr_array_new_with_free_func(free_leaf);
    self->leaf_memory = leaf_memory;
    return self;
}

void
tutti_grower_free(TuttiGrower *self)
{
    g_aligned_free(self->rows);
    g_aligned_free(self->scratch);
    g_array_unref(self->drafts);
    g_array_unref(self->sets);
    g_array_unref(self->share_classes);
    g_array_unref(self->shares);
    g_ptr_array_unref(self->leaves);
    g_free(self);
}

static TuttiLeaf *
open_leaf(TuttiGrower *self, guint32 node, guint depth, gboolean may_split)
{
    TuttiLeaf *leaf;

    if (self->n_open == self->leaves->len) {
        leaf = g_new0(TuttiLeaf, 1);
        leaf->memory = self->leaf_memory > 0 ? tutti_pages_new(self->leaf_memory) : NULL;
        g_ptr_array_add(self->leaves, leaf);
    }
    leaf = self->leaves->pdata[self->n_open++];
    leaf->node = node;
    leaf->depth = depth;
    leaf->may_split = may_split;
    leaf->best.found = FALSE;
    g_array_index(self->drafts, TuttiGrowingNode, node) = blank_leaf;
    return leaf;
}

static void
close_leaf(TuttiGrower *self, guint index)
{
    gpointer *leaves = self->leaves->pdata;
    gpointer closed = leaves[index];

    leaves[index] = leaves[--self->n_open];
    leaves[self->n_open] = closed;
}

static void
open_root(TuttiGrower *self, TuttiCriterion *criterion, gsize n_rows)
{
    TuttiLeaf *root;

    g_array_set_size(self->drafts, 1);
    g_array_set_size(self->sets, 0);
    g_array_set_size(self->share_classes, 0);
    g_array_set_size(self->shares, 0);
    memset(self->rows + n_rows, 0, TUTTI_ROWS_AHEAD * sizeof *self->rows);
    self->n_open = 0;
    root = open_leaf(self, 0, 0, TRUE);
    root->n_rows = n_rows;
    for (guint shard = 0; shard < self->n_shards; shard++) {
        root->ranges[shard].begin = tutti_part_begin(n_rows, self->n_shards, shard);
        root->ranges[shard].end = tutti_part_begin(n_rows, self->n_shards, shard + 1);
    }
    criterion->search(criterion, self, NULL, &root);
    if (!root->best.found)
        close_leaf(self, 0);
}

static void
part_shard(gpointer data, guint shard)
{
    const Parting *parting = data;
    const TuttiGrower *self = parting->grower;
    const TuttiLeaf *parent = parting->parent;
    guint32 begin = parent->ranges[shard].begin, end = parent->ranges[shard].end;
    /* Using the same scratch again and again keeps it in the cache. */
    gsize scratch = shard == 0 ? 0 : begin;
    guint32 middle =
        begin + tutti_partition(&g_array_index(self->drafts, TuttiGrowingNode, parent->node).node,
                                &parent->best.right,
                                tutti_bins_column(self->bins, parent->best.feature),
                                self->rows + begin, end - begin, self->scratch + scratch);

    parting->children[0]->ranges[shard].begin = begin;
    parting->children[0]->ranges[shard].end = middle;
    parting->children[1]->ranges[shard].begin = middle;
    parting->children[1]->ranges[shard].end = end;
}

static void
part_rows(TuttiGrower *self, const TuttiLeaf *parent, TuttiLeaf *const *children)
{
    Parting parting = {self, parent, children};
    gsize n_left = 0;

    tutti_tasks_run(parent->n_rows >= MIN_PARALLEL_ROWS ? self->n_shards : 1, self->n_shards,
                    part_shard, &parting);
    for (guint shard = 0; shard < self->n_shards; shard++)
        n_left += children[0]->ranges[shard].end - children[0]->ranges[shard].begin;
    children[0]->n_rows = n_left;
    children[1]->n_rows = parent->n_rows - n_left;
}

/* Turns the leaf's node into a split, and returns the first of two new nodes for its children. */
static guint32
record_split(TuttiGrower *self, const TuttiLeaf *leaf)
{
    const TuttiDivision *best = &leaf->best;
    const TuttiFeatureCuts *cuts = &self->bins->cuts->features[best->feature];
    guint32 left = self->drafts->len;
    TuttiGrowingNode *split = &g_array_index(self->drafts, TuttiGrowingNode, leaf->node);

    split->node.left = (gint32)left;
    split->node.table = best->feature;
    split->node.missing_right = best->missing_right;
    split->node.rank = MIN(best->last_left, cuts->n_bins - 1);
    if (cuts->is_category) {
        tutti_node_use_set(&split->node, best->right.bits, cuts->n_bins - 1);
        split->set_start = self->sets->len;
        g_array_append_vals(self->sets, best->right.bits, (cuts->n_bins + 7) / 8);
    }
    g_array_set_size(self->drafts, left + 2);
    return left;
}

static void
split_leaf(TuttiGrower *self, TuttiCriterion *criterion, TuttiPolicy policy, guint index)
{
    TuttiLeaf *parent = self->leaves->pdata[index];
    guint32 left = record_split(self, parent);
    guint depth = parent->depth + 1;
    gboolean may_split = depth != policy.max_depth && (left + 3) / 2 != policy.max_leaves;
    guint first_child = self->n_open;
    TuttiLeaf *children[2];

    children[0] = open_leaf(self, left, depth, may_split);
    children[1] = open_leaf(self, left + 1, depth, may_split);
    if (may_split || criterion->fills_leaves) {
        part_rows(self, parent, children);
        criterion->search(criterion, self, parent, children);
    }
    if (!children[1]->best.found)
        close_leaf(self, first_child + 1);
    if (!children[0]->best.found)
        close_leaf(self, first_child);
    close_leaf(self, index);
}

static guint
best_leaf(const TuttiGrower *self)
{
    TuttiLeaf *const *leaves = (TuttiLeaf *const *)self->leaves->pdata;
    guint best = 0;

    for (guint i = 1; i < self->n_open; i++)
        if (leaves[i]->best.gain > leaves[best]->best.gain)
            best = i;
    return best;
}

static gpointer
copy_items(GArray *array)
{
    return g_memdup2(array->data, (gsize)array->len * g_array_get_element_size(array));
}

static TuttiTree
finish_tree(TuttiGrower *self)
{
    gsize n_nodes = self->drafts->len, n_splits = n_nodes / 2;
    TuttiTree tree = {
        .n_nodes = n_nodes,
        .n_set_bytes = self->sets->len,
        .n_shares = self->shares->len,
        .nodes = g_new(TuttiNode, n_nodes),
        .leaves = g_new(TuttiLeafValue, n_splits + 1),
        .covers = g_new(float, n_splits + 1),
        .share_classes = copy_items(self->share_classes),
        .shares = copy_items(self->shares),
    };
    const TuttiGrowingNode *drafts = (const TuttiGrowingNode *)self->drafts->data;

    /* Only a leaf moves on to the next place, which spares a branch. The last node is a leaf. */
    for (gint32 i = 0, n_leaves = 0; i < (gint32)n_nodes; i++) {
        gboolean is_leaf = drafts[i].node.left < 0;

        tree.nodes[i] = drafts[i].node;
        tree.nodes[i].left -= n_leaves & -is_leaf;
        tree.leaves[n_leaves] = drafts[i].leaf;
        tree.covers[n_leaves] = drafts[i].cover;
        n_leaves += is_leaf;
    }
    if (tree.n_set_bytes > 0) {
        tree.sets = g_malloc0(tree.n_set_bytes + TUTTI_SET_PADDING);
        memcpy(tree.sets, self->sets->data, tree.n_set_bytes);
        /* A leaf writes to a spare place. */
        tree.set_starts = g_new(guint32, n_splits + 1);
        for (gsize i = 0; i < n_nodes; i++) {
            TuttiNode node = drafts[i].node;
            guint32 start = drafts[i].set_start;

            tree.set_starts[MIN((guint32)node.left / 2, n_splits)] =
                start + (tree.n_set_bytes - start) * !node.is_category;
        }
    }
    return tree;
}

TuttiTree
tutti_grower_grow(TuttiGrower *self, TuttiCriterion *criterion, TuttiPolicy policy, gsize n_rows,
                  double *gains)
{
    guint max_leaves = policy.max_leaves > 0 ? policy.max_leaves : G_MAXUINT;

    open_root(self, criterion, n_rows);
    for (guint n_leaves = 1;
         self->n_open > 0 && n_leaves < max_leaves && !tutti_run_is_cancelled(self->run);
         n_leaves++) {
        guint index = policy.max_leaves > 0 ? best_leaf(self) : self->n_open - 1;
        const TuttiLeaf *leaf = self->leaves->pdata[index];

        if (gains != NULL)
            gains[leaf->best.feature] += leaf->best.gain;
        split_leaf(self, criterion, policy, index);
    }
    return finish_tree(self);
}
