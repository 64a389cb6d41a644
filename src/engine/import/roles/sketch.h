/* A quick look at rows from all over a column, enough to tell what it is. Whatever is concluded
 * from it is checked on all rows later, when the predictions are read. */
#pragma once

#include "engine/table/table.h"

#define TUTTI_SKETCH_ROWS 512

/* On fewer rows than this, almost any pattern can be chance, so names and order decide. */
#define TUTTI_FEW_ROWS 10

typedef struct {
    guint n_values;
    double values[TUTTI_SKETCH_ROWS]; /* Numbers, or the places of labels; NaN where missing. */
    guint n_present;
    double min, max, mean, variance;
    guint decimals;      /* The most that any value needs, counted no further than 6. */
    gboolean whole;      /* Labels count as whole. */
    gboolean shares;     /* Nearly all are numbers from 0 to 1. */
    guint n_distinct;    /* Counted no further than 3. */
    gboolean of_classes; /* Made from the probabilities of classes. */
    char *const *labels; /* Borrowed; NULL for numbers. */
    guint n_labels;
} TuttiSketch;

TuttiSketch tutti_sketch_column(const TuttiColumn *column);

/* On the rows of another table, each of whose `n_rows` leads to a row of `column`, or past its end
 * for none. With NULL `rows` they are the same rows. */
TuttiSketch tutti_sketch_rows(const TuttiColumn *column, const guint32 *rows, gsize n_rows);

/* Works out the other fields again after `values` have changed. */
void tutti_sketch_summarise(TuttiSketch *self);

static inline gboolean
tutti_sketch_is_probability(const TuttiSketch *self)
{
    return self->shares && !self->whole;
}

static inline gboolean
tutti_sketch_is_binary(const TuttiSketch *self)
{
    return self->whole && self->n_distinct == 2 && self->n_labels <= 2 &&
           (self->n_present >= TUTTI_FEW_ROWS || self->max - self->min <= 2);
}
