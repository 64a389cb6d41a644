/* The one tree grower. It keeps the open leaves and their rows, splits them in the order that the
 * policy asks for, and leaves it to a criterion to say where each leaf is best split.
 *
 * The rows are dealt into a shard for each thread, and a leaf is a range in each shard, so threads
 * partition side by side with nothing to merge. A grower serves one tree at a time. */
#pragma once

#include "engine/tree/bins.h"

#define TUTTI_MAX_SHARDS 16
/* Reading this far past the last of a leaf's rows gives some row's number. */
#define TUTTI_ROWS_AHEAD 32

typedef struct {
    gboolean found;
    double gain;
    guint feature;
    guint8 last_left;
    gboolean missing_right;
    TuttiBinSet right; /* For a category. */
    gboolean proves;   /* See cart-levels.h. */
} TuttiDivision;

typedef struct {
    guint32 node;
    guint depth;
    gboolean may_split;
    TuttiDivision best;
    gpointer memory; /* The criterion's own. It stays as the leaf is reused. */
    gsize n_rows;
    struct {
        guint32 begin, end;
    } ranges[TUTTI_MAX_SHARDS];
} TuttiLeaf;

/* A node while its tree grows. */
typedef struct {
    TuttiNode node;
    union {
        TuttiLeafValue leaf;
        guint32 set_start;
    };
    float cover;
} TuttiGrowingNode;

typedef struct TuttiGrower TuttiGrower;
typedef struct TuttiCriterion TuttiCriterion;

struct TuttiCriterion {
    /* Sets `best` in the two children of `parent`, or in the root alone if that is NULL. */
    void (*search)(TuttiCriterion *self, TuttiGrower *grower, TuttiLeaf *parent,
                   TuttiLeaf *const *leaves);
    /* Whether it gives leaves their predictions. If not, those that cannot be split are not shown
     * to it, which saves partitioning their rows. */
    gboolean fills_leaves;
};

typedef struct {
    guint max_depth;  /* 0 for no limit. */
    guint max_leaves; /* With a limit the best leaf is split first. 0 grows depth first. */
} TuttiPolicy;

struct TuttiGrower {
    const TuttiBins *bins;
    const TuttiRun *run;
    guint n_shards;
    guint32 *rows; /* The caller lists here the rows of the next tree, ascending. */
    guint32 *scratch;
    GArray *drafts, *sets, *share_classes, *shares;
    GPtrArray *leaves; /* The open ones, then those that wait to be reused. */
    guint n_open;
    gsize leaf_memory;
};

/* Each leaf gets `leaf_memory` bytes. `run` must outlive the grower. */
TuttiGrower *tutti_grower_new(const TuttiBins *bins, guint n_shards, gsize leaf_memory,
                              const TuttiRun *run);
void tutti_grower_free(TuttiGrower *self);

/* Grows a tree on the first `n_rows` of `rows`, and adds each split's gain to its feature's entry
 * in `gains`. The tree's tables are the cuts (see thresholds.h). It is cut short once the run is
 * cancelled. */
TuttiTree tutti_grower_grow(TuttiGrower *self, TuttiCriterion *criterion, TuttiPolicy policy,
                            gsize n_rows, double *gains);

/* Keeps the better of two divisions; the earlier wins a tie. */
static inline void
tutti_division_keep_best(TuttiDivision *self, const TuttiDivision *later)
{
    if (later->found && (!self->found || later->gain > self->gain))
        *self = *later;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiGrower, tutti_grower_free)
