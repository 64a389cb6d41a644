/* The inner loops of a linear model. Its terms are the intercept, the numbers, then the slots. */
#pragma once

#include "engine/learners/encoder.h"

/* Writes the score of each of `n` points to every `stride`th place of `scores`. */
void tutti_terms_score(const TuttiEncoder *encoder, const double *terms, TuttiEncodedRows points,
                       gsize n, double *scores, gsize stride);

/* Adds each of `n` points, times its slope, to `terms`. */
void tutti_terms_add(const TuttiEncoder *encoder, double *terms, TuttiEncodedRows points, gsize n,
                     const double *slopes, gsize stride);
