/* A grown tree. Node 0 is the root, and children come after their parent. */
#pragma once

#include "engine/tree/bins.h"

/* How many rows to route at a time, so that their leaves stay in the cache. */
#define TUTTI_ROUTE_BLOCK 2048

typedef struct {
    guint8 bits[TUTTI_MAX_BINS / 8];
} TuttiBinSet;

typedef struct {
    guint32 left; /* The right child is the next node. A leaf names itself. */
    guint32 feature : 22;
    guint32 is_category : 1;
    guint32 missing_right : 1;
    guint32 last_left : 8; /* For a number: the highest bin that goes left. */
    union {
        guint32 set;  /* A split on a category: an index into the tree's `sets`. */
        double value; /* A leaf of a tree that predicts numbers. */
        struct {      /* A leaf of a tree that predicts classes. */
            guint32 first_share;
            guint16 n_shares; /* 0 where all its rows are of one class. */
            guint16 top_class;
        };
    };
} TuttiNode;

typedef struct {
    guint32 class_index;
    double share;
} TuttiShare;

typedef struct {
    guint n_classes; /* 0 where the leaves hold numbers. */
    guint32 n_nodes, n_sets, n_shares;
    TuttiNode *nodes;
    TuttiBinSet *sets; /* The bins that go right. */
    TuttiShare *shares;
} TuttiTree;

/* A split in terms of the data. */
typedef struct {
    guint feature;
    gboolean is_category;
    gboolean missing_left; /* Categories that are not listed follow the missing values. */
    double threshold;      /* Numbers up to this go left; infinity parts missing from known. */
    guint n_left, n_right;
    gint32 left[TUTTI_MAX_BINS], right[TUTTI_MAX_BINS]; /* The codes that go each way. */
} TuttiRule;

void tutti_tree_clear(TuttiTree *self);

/* In bytes. */
gsize tutti_tree_size(const TuttiTree *self);

static inline gboolean
tutti_tree_is_leaf(const TuttiTree *self, guint32 node)
{
    return self->nodes[node].left == node;
}

void tutti_tree_rule(const TuttiTree *self, guint32 node, const TuttiCuts *cuts, TuttiRule *rule);

/* Marks in `asked`, by feature, the limits that the tree's splits on numbers compare with. */
void tutti_tree_mark_limits(const TuttiTree *self, TuttiBinSet *asked);

/* A copy that routes rows alike, and bins them faster where few limits are `asked` about. */
TuttiCuts *tutti_cuts_thin(const TuttiCuts *cuts, const TuttiBinSet *asked);

/* Adds `weight` times each class's share of a leaf to `by_class`. */
void tutti_tree_add_shares(const TuttiTree *self, guint32 leaf, double weight, double *by_class);

/* The leaf that each of `n_rows` rows, from `first_row` on, ends in. */
void tutti_tree_route(const TuttiTree *self, const TuttiBins *bins, gsize first_row, gsize n_rows,
                      guint32 *leaves);

/* Writes by row each leaf's value, or its share of each class. */
void tutti_tree_predict(const TuttiTree *self, const TuttiBins *bins, gsize first_row, gsize n_rows,
                        double *out);

/* Adds each row's leaf value to `sums`, which begins at `first_row`. */
void tutti_tree_add_values(const TuttiTree *self, const TuttiBins *bins, gsize first_row,
                           gsize n_rows, double *sums);

static inline gboolean
tutti_bin_set_has(const TuttiBinSet *self, guint bin)
{
    return (self->bits[bin / 8] >> (bin % 8)) & 1;
}

static inline void
tutti_bin_set_add(TuttiBinSet *self, guint bin)
{
    self->bits[bin / 8] |= 1 << (bin % 8);
}

/* For a split on a number. Taking 1 from every bin wraps the missing bin round to the top. */
static inline gboolean
tutti_node_sends_right(const TuttiNode *self, guint8 bin)
{
    return (guint8)(bin - self->missing_right) > (guint8)(self->last_left - self->missing_right);
}

/* Makes the node a split on a category, of which tutti_node_sends_right() is never true. */
static inline void
tutti_node_use_set(TuttiNode *self, guint32 set, gboolean missing_right)
{
    self->is_category = TRUE;
    self->set = set;
    self->missing_right = missing_right;
    self->last_left = missing_right ? 0 : TUTTI_MAX_BINS - 1;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiTree, tutti_tree_clear)
