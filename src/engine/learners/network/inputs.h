/* What a network reads of a row: each number softly clipped, ramps that rise between its quantiles,
 * the encoder's slots, and a 1. The ramps let it draw sharp turns, as trees do (piecewise linear
 * encoding; Gorishniy, Rubachev and Babenko, 2022). */
#pragma once

#include "engine/learners/encoder.h"

typedef struct {
    TuttiEncoder *encoder;
    guint n_ramps; /* For each number. */
    float *knots;  /* For each number, `n_ramps` + 1 of them, ascending. */
    guint n_slots; /* The first of the encoder's, which are its common ones. */
    guint width;
} TuttiNetworkInputs;

/* `points` are the fit's rows, as `encoder`, which it takes, gives them. */
TuttiNetworkInputs tutti_network_inputs_fit(const TuttiFit *fit, TuttiEncoder *encoder,
                                            const TuttiEncodedRows *points, guint most_ramps);
void tutti_network_inputs_clear(TuttiNetworkInputs *self);

/* Writes `width` numbers for the first of `point`. */
void tutti_network_inputs_write(const TuttiNetworkInputs *self, TuttiEncodedRows point, float *out);

void tutti_network_inputs_store(const TuttiNetworkInputs *self, GVariantBuilder *record);
/* FALSE unless the untrusted record suits `schema`. `self` is to be cleared either way. */
gboolean tutti_network_inputs_restore(TuttiNetworkInputs *self, GVariant *record,
                                      const TuttiSchema *schema);
