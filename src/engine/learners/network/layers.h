/* A multilayer perceptron of rectified units. All its weights are one array: layer by layer, a row
 * for each input, the last of which is always 1. */
#pragma once

#include <glib.h>

#define TUTTI_MAX_HIDDEN_LAYERS 4
#define TUTTI_MAX_UNITS 512

typedef struct {
    guint n_inputs;  /* With the 1. */
    guint n_outputs; /* Padded to a multiple of 8. */
    gsize start;     /* Among the weights. */
} TuttiDenseLayer;

typedef struct {
    guint n_layers; /* With the last, which gives the scores. */
    TuttiDenseLayer layers[TUTTI_MAX_HIDDEN_LAYERS + 1];
    gsize n_weights;
    guint widest; /* Room for any layer's outputs, and the 1 that follows them. */
} TuttiNetworkShape;

TuttiNetworkShape tutti_network_shape(guint n_inputs, guint n_hidden, guint n_units,
                                      guint n_scores);

/* out = Σ factors[i × stride] × row i of `matrix`, which is `width` wide, a multiple of 8. Factors
 * of 0 cost next to nothing, and most are: so this one product serves both passes. */
void tutti_sum_rows(const float *matrix, guint width, const float *factors, gsize stride,
                    guint count, float *out);

/* One row's scores, somewhere in `room`, which has 2 × `widest` numbers. */
const float *tutti_network_score(const TuttiNetworkShape *self, const float *weights,
                                 const float *inputs, float *room);
