/* One tree of an ensemble. Node 0 is the root, and children come in pairs after their parent.
 * Leaves are numbered from 0 in the order of their nodes, and splits in the order of their
 * children. ensemble.h reads a split in terms of the data. */
#pragma once

#include "engine/model/split-table.h"

/* Vector code reads this many bytes of any set, so the last is followed by as many zeros. They are
 * also the set of every split on a number. */
#define TUTTI_SET_PADDING 32

typedef struct {
    gint32 left; /* The right child is the next node. A leaf has the complement of its number. */
    guint32 rank : 8; /* Of a number's threshold in its table. Values up to it go left. */
    guint32 missing_right : 1;
    guint32 is_category : 1;
    guint32 table : 22;
} TuttiNode;

typedef union {
    double value; /* In a tree of numbers. */
    struct {      /* In a tree of classes. */
        guint32 first_share;
        guint16 n_shares; /* 0 where all its rows are of one class. */
        guint16 top_class;
    };
} TuttiLeafValue;

/* A split as sweep.c applies it. */
typedef struct {
    guint32 table;
    guint32 set_start;
    guint8 kind;
    guint8 exit; /* The first side that is one. */
    guint8 shift, limit;
} TuttiSweep;

typedef struct {
    guint n_classes; /* 0 where the leaves hold numbers. */
    guint32 n_nodes, n_set_bytes, n_shares;
    TuttiNode *nodes;
    TuttiLeafValue *leaves;
    float *covers; /* By leaf: the weight of its training rows. NULL where that is not known. */
    guint32 *set_starts; /* By split: its place in `sets`. NULL where none is on a category. */
    guint8 *sets;        /* Each has a bit for every rank, which is 1 for those that go right. */
    guint16 *share_classes;
    double *shares;

    /* These only make routing quick. See sweep.h. */
    guint n_sweeps;
    TuttiSweep *sweeps;
    guint32 *exit_nodes; /* NULL where the sweeps reach every leaf. */
} TuttiTree;

void tutti_tree_clear(TuttiTree *self);
gsize tutti_tree_count_bytes(const TuttiTree *self);

/* The cover of every node, a split's being the sum of its children's. NULL where not known. */
double *tutti_tree_dup_covers(const TuttiTree *self);

/* Adds `weight` times each class's share of a leaf to `by_class`. */
void tutti_tree_add_shares(const TuttiTree *self, guint32 leaf, double weight, double *by_class);

static inline guint32
tutti_tree_n_leaves(const TuttiTree *self)
{
    return (self->n_nodes + 1) / 2;
}

static inline gboolean
tutti_tree_is_leaf(const TuttiTree *self, guint32 node)
{
    return self->nodes[node].left < 0;
}

/* The number of the leaf at `node`. */
static inline guint32
tutti_tree_leaf_at(const TuttiTree *self, guint32 node)
{
    return ~self->nodes[node].left;
}

/* For a split on a category. */
static inline const guint8 *
tutti_tree_set_of(const TuttiTree *self, const TuttiNode *split)
{
    return self->sets + self->set_starts[split->left / 2];
}

static inline gboolean
tutti_set_has(const guint8 *set, guint rank)
{
    return (set[rank / 8] >> (rank % 8)) & 1;
}

/* For a split on a number. Taking 1 from every rank wraps the missing one round to the top. */
static inline gboolean
tutti_node_sends_right(const TuttiNode *self, guint8 rank)
{
    return (guint8)(rank - self->missing_right) > (guint8)(self->rank - self->missing_right);
}

/* Makes the node a split on a category. Its rank is the highest that a level has, so that
 * tutti_node_sends_right() sends nothing right that the set does not. */
static inline void
tutti_node_use_set(TuttiNode *self, const guint8 *set, guint n_levels)
{
    self->is_category = TRUE;
    self->missing_right = tutti_set_has(set, TUTTI_RANK_MISSING);
    self->rank = MIN(n_levels, TUTTI_MAX_RANK);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiTree, tutti_tree_clear)
