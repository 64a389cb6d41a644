/* The rows and features that a gradient booster leaves out. */
#pragma once

#include "engine/base/random.h"
#include "engine/learners/learner.h"
#include "engine/tree/newton.h"

/* These two list the rows that they draw, return how many those are, and zero the others' slopes.
 */
gsize tutti_draw_rows(TuttiRandom *random, double share, TuttiSlope *slopes, gsize n_rows,
                      guint32 *rows);

/* Gradient-based one-side sampling (Ke and others, 2017): the fifth of the rows with the steepest
 * slopes, and a tenth drawn from the rest, whose slopes are scaled up to stand for them all. */
gsize tutti_draw_steep_rows(TuttiRandom *random, TuttiSlope *slopes, gsize n_rows, guint32 *rows);

/* Sets `share` of the flags, and at least one. */
void tutti_draw_features(TuttiRandom *random, double share, gboolean *drawn, guint n_features);
