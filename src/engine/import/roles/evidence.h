/* What the values of columns show about one another, whichever tool wrote them. The sketches are of
 * the same rows. */
#pragma once

#include "engine/import/roles/likeness.h"

/* Whether the two hold the same numbers, or labels that go one to one. */
gboolean tutti_sketch_copies(const TuttiSketch *self, const TuttiSketch *other);

/* Whether the two split the rows alike, however each writes its classes. */
gboolean tutti_sketch_mirrors(const TuttiSketch *self, const TuttiSketch *other);

/* A correlation this far below 0 is no weak model's. */
#define TUTTI_CONTRARY 0.4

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
