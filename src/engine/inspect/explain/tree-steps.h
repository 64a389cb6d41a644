/* One tree, made ready for path-dependent TreeSHAP by quadrature.
 *
 * For a leaf and a player, let s be 1 if the row passes all the splits on that player above the
 * leaf, and a be the share of the training rows that do. With g(t) = t·s + (1 − t)·a, the leaf
 * gives player i its value times the integral from 0 to 1 of (sᵢ − aᵢ) / gᵢ(t) · ∏ g(t). That is a
 * polynomial, so Gauss-Legendre quadrature is exact with half as many nodes t as a path has
 * players.
 *
 * Going down, each edge multiplies the product by its player's new g over the old one. Coming up, H
 * is the sum of value times product over the leaves below, and the edge gives its player H times
 * the change in (s − a) / g, which telescopes where a player is asked twice. Both factors depend
 * on the row only through its case, so they are looked up in small tables. */
#pragma once

#include "engine/inspect/explain/shapley.h"

/* Beyond twice as many players on a path, the quadrature's error is below that of rounding. */
#define TUTTI_MOST_QUADRATURE_NODES 12

/* A row at a split. One that left the path at an earlier split on the same player has strayed. */
enum {
    TUTTI_CASE_STRAYED,
    TUTTI_CASE_LEFT,
    TUTTI_CASE_RIGHT
};

typedef struct {
    float of_case[4];
} TuttiCaseTable;

/* A split's factors at one node of the quadrature. A side's are applied to its H, or for a leaf to
 * the split's own product. Where both sides are leaves, the first has the sum of the two. */
typedef struct {
    TuttiCaseTable arrive; /* By the parent's case. */
    TuttiCaseTable sum[2], gain[2];
} TuttiFactors;

typedef enum {
    TUTTI_STEP_DOWN,
    TUTTI_STEP_UP,
    TUTTI_STEP_TWIG, /* Both at once, for a split into two leaves. */
} TuttiStepKind;

typedef struct {
    guint32 node, split; /* `split` counts in the order of the steps down. */
    guint32 depth;       /* From 1. */
    guint32 earlier;     /* The depth of the last split above on the same player, or 0. */
    guint32 slot;        /* Its player's place in `players`. */
    guint8 kind, side, earlier_case;
    guint8 leaves; /* A bit for each side that is a leaf. */
} TuttiTreeStep;

/* Start it at {0}. It is filled again for each tree, and keeps its room. */
typedef struct {
    gsize n_steps;
    TuttiTreeStep *steps;
    guint n_nodes, depth;
    TuttiFactors *factors; /* By split, then node of the quadrature. */
    guint n_slots;
    guint *players;
    double *values;     /* By leaf, with the tree's weight. */
    double mean, scale; /* The factors are for values less the mean, over the scale. */

    struct TuttiTreeScratch *scratch;
} TuttiTreeSteps;

/* `tree` is the `index`th of `sum`, with covers. One whose leaves are all alike has no steps. */
void tutti_tree_steps_fill(TuttiTreeSteps *self, const TuttiShapley *job, const TuttiAdditive *sum,
                           gsize index, const TuttiTree *tree);
void tutti_tree_steps_clear(TuttiTreeSteps *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiTreeSteps, tutti_tree_steps_clear)
