/* One network while it learns, by AdamW on batches of rows. What counts is a running average of its
 * weights, which is steadier than the latest ones and needs no schedule for the rate. */
#pragma once

#include "engine/base/random.h"
#include "engine/learners/network/layers.h"

typedef struct {
    float rate, decay, dropout;
} TuttiDescentSettings;

typedef struct {
    const TuttiNetworkShape *shape;
    TuttiDescentSettings settings;
    guint batch_size;
    guint64 n_steps;
    TuttiRandom random;

    float *inputs;  /* The caller's, for the next batch: a row of the first layer's inputs each. */
    float *outputs; /* By layer, then row; `widest` apart. */
    float *slopes;  /* Of the loss by one layer's outputs, with no gaps between the rows. */
    float *weights, *average, *gradient, *momentum, *variance;
    float *transposed;
} TuttiDescent;

/* `start` has the scores that the untrained network gives. */
TuttiDescent *tutti_descent_new(const TuttiNetworkShape *shape, TuttiDescentSettings settings,
                                guint batch_size, const float *start, guint n_scores, guint64 seed);
void tutti_descent_free(TuttiDescent *self);
double tutti_descent_bytes(const TuttiNetworkShape *shape, guint batch_size);

/* Scores the batch, `widest` apart. The caller replaces each score by the loss's slope there, and
 * then takes the step. */
float *tutti_descent_score(TuttiDescent *self);
void tutti_descent_step(TuttiDescent *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiDescent, tutti_descent_free)
