/* Grows the trees of gradient boosting. Splits are chosen on gradients rounded to integers (see
 * histogram.h); only the smaller child's rows are summed, and the other's sums are the difference.
 * The leaves' values are then worked out from the gradients as they were given. */
#pragma once

#include "engine/tree/grower.h"
#include "engine/tree/histogram.h"

typedef struct {
    float gradient, hessian;
} TuttiSlope;

typedef struct {
    TuttiPolicy policy;
    double l1, l2, min_gain;
    double min_hessian;
    guint min_leaf;
    gboolean first_order;       /* Choose splits as though each row's hessian were its weight. */
    gboolean random_thresholds; /* Try one for each number, as extremely randomised trees do. */
    double rate; /* Multiplies each leaf's value, which is then held within `max_step`. */
    double max_step;
} TuttiNewtonSettings;

/* What one tree is fitted to. */
typedef struct {
    const TuttiSlope *slopes; /* For every row; 0 for those that are not in the sample. */
    const float *weights;     /* For covers, and for splits in the first order; NULL for all 1. */
    const guint32 *rows;      /* The sample, ascending; NULL for every row. */
    gsize n_rows;
    const gboolean *features; /* Those that may be split on; NULL for all. */
    guint64 seed;             /* Of random thresholds. */
} TuttiNewtonSample;

typedef struct TuttiNewton TuttiNewton;

/* Under tutti_crew_lead(), uses all the threads of `run`. The arguments must outlive it. */
TuttiNewton *tutti_newton_new(const TuttiPanels *panels, const TuttiNewtonSettings *settings,
                              const TuttiRun *run);
void tutti_newton_free(TuttiNewton *self);

/* The most bytes that one takes. */
double tutti_newton_memory(gsize n_rows, guint n_features, TuttiPolicy policy, guint n_threads);

/* Grows a tree, adds its value to every row's score and its gains to `gains`, by feature, unless
 * that is NULL. */
TuttiTree tutti_newton_grow(TuttiNewton *self, const TuttiNewtonSample *sample, double *scores,
                            double *gains);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiNewton, tutti_newton_free)
