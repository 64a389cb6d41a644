/* What the values of columns show about one another, whichever tool wrote them. All but
 * tutti_sketch_fits() take sketches of the same rows. */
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

/* Whether the two hold the same numbers, or labels that go one to one. */
gboolean tutti_sketch_copies(const TuttiSketch *self, const TuttiSketch *other);

/* Whether the two split the rows alike, however each writes its classes. */
gboolean tutti_sketch_mirrors(const TuttiSketch *self, const TuttiSketch *other);

/* Numbers and names must mirror each other on this many rows for each class to be a pair. */
#define TUTTI_ROWS_PER_PAIR 3

typedef enum {
    TUTTI_ANSWER_NO,
    TUTTI_ANSWER_PERHAPS, /* Or else the truth of a model that is confident and never wrong. */
    TUTTI_ANSWER_SURELY,  /* It goes with the model even where the model hesitates. */
} TuttiAnswer;

/* Whether `labels` are a function of a model's outputs: of `top`, its most probable class or, for
 * two classes, the probability of one. `confidence` is the probability of its top class. */
TuttiAnswer tutti_sketch_answers(const TuttiSketch *labels, const TuttiSketch *top,
                                 const TuttiSketch *confidence);

/* Whether `self` is a function of the other two: an error, or a flag for a right answer. */
gboolean tutti_sketch_is_error(const TuttiSketch *self, const TuttiSketch *truth,
                               const TuttiSketch *prediction);

/* Whether `self` is at most `other` in every row, and less in most. */
gboolean tutti_sketch_is_below(const TuttiSketch *self, const TuttiSketch *other);

/* Whether `self` is about midway between the other two. */
gboolean tutti_sketch_is_midway(const TuttiSketch *self, const TuttiSketch *low,
                                const TuttiSketch *high);

/* How far a row's probabilities may be from adding up to 1 because they were rounded. */
double tutti_rounding_allowance(guint n_classes);

/* Whether two files state the same number, allowing for one that was kept as a float. */
gboolean tutti_numbers_agree(double a, double b);
