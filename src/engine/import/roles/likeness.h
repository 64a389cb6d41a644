/* How much one column is like another. All but the first two take sketches of the same rows. */
#pragma once

#include "engine/import/roles/sketch.h"

/* Whether `self` is of the right kind and size to be a prediction of `truth`. */
gboolean tutti_sketch_fits(const TuttiSketch *self, const TuttiSketch *truth);

/* Whether both hold the same words, and these say more than yes and no do. */
gboolean tutti_sketch_shares_words(const TuttiSketch *self, const TuttiSketch *other);

/* How near `self` comes to `truth`, from 0 for what chance explains to 1. It is Lin's concordance,
 * which unlike a correlation is low for a feature on another scale. */
double tutti_sketch_closeness(const TuttiSketch *self, const TuttiSketch *truth);
double tutti_sketch_correlation(const TuttiSketch *self, const TuttiSketch *other);

/* `self` in the values that `truth` has for the same classes. */
TuttiSketch tutti_sketch_restate(const TuttiSketch *self, const TuttiSketch *truth);
