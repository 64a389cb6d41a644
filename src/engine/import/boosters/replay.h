/* Sends rows down a booster's trees one after another, and adds up the cover that they would give
 * each node, to be set beside the cover that its training rows gave it. */
#pragma once

#include "engine/import/boosters/booster.h"
#include "engine/model/router.h"

/* A booster's trees and some data. */
typedef struct {
    const TuttiBooster *booster;
    const TuttiEnsemble *ensemble;
    const TuttiDataset *dataset; /* With a target. */
    guint second_class;          /* Whose probability a single score gives. */
} TuttiTrial;

typedef struct {
    TuttiTrial trial;
    guint32 *rows; /* Those with a truth, or a sample of them. */
    gsize n_rows;
    TuttiRouter *router;
    double *scores, *predictions; /* By row, then score. */

    /* Of the latest tree. */
    guint n_done;
    const TuttiTree *tree;
    guint32 *nodes;                        /* By row: where it ends. */
    double *weights;                       /* By row: what it adds to the cover. */
    double *trained, *open, *open_squares; /* By node. */
} TuttiReplay;

TuttiReplay tutti_replay_begin(const TuttiTrial *trial, gsize most_rows);
/* Goes on to the next tree; FALSE after the last. */
gboolean tutti_replay_step(TuttiReplay *self);
/* Passes over the other trees, and leaves the whole model's `predictions`. */
void tutti_replay_finish(TuttiReplay *self);
void tutti_replay_clear(TuttiReplay *self);

/* How a split parts the open rows, against how it parted the training rows. */
typedef struct {
    double share;    /* Of both together that goes left. */
    double gap;      /* Between the two shares. */
    double spread;   /* The variance of the open cover that goes left. */
    double variance; /* Of the gap, where the two have no row in common. */
    double fewest;   /* About how many rows of the smaller set take the smaller side. */
} TuttiParting;

/* FALSE at a leaf, and where there is nothing to compare. */
gboolean tutti_replay_compare(const TuttiReplay *self, guint32 node, TuttiParting *parting);

/* How much more differently than chance explains the trees part the open rows: near 0 for data like
 * the training data, and up to about 1. Only on `feature` of the dataset, unless that is -1. */
double tutti_trial_misfit(const TuttiTrial *trial, int feature);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiReplay, tutti_replay_clear)
