/* A quick look at evenly spaced rows, enough to guess what a column is. Every guess is checked on
 * all rows later, when the predictions are read. */
#pragma once

#include "engine/import/roles/classes.h"

#define TUTTI_SKETCH_ROWS 512

typedef struct {
    gsize n_table_rows;
    guint n_values;
    double values[TUTTI_SKETCH_ROWS]; /* Numbers, or the places of labels; NaN where missing. */
    guint n_present;
    double min, max, mean;
    gboolean whole;      /* Labels count as whole. */
    gboolean shares;     /* Nearly all are numbers from 0 to 1. */
    guint n_distinct;    /* Counted no further than 3. */
    gboolean by_class;   /* Made from one probability for each class. */
    char *const *labels; /* Borrowed; NULL for numbers. */
    guint n_labels;
} TuttiSketch;

TuttiSketch tutti_sketch_column(const TuttiColumn *column);

/* Of the most probable class in each row. `columns` and `labels` are in the same order. */
TuttiSketch tutti_sketch_top_class(const TuttiTable *table, const guint *columns,
                                   char *const *labels, guint n_classes);

/* Whether the columns add up to 1 in most rows. */
gboolean tutti_columns_sum_to_one(const TuttiTable *table, const guint *columns, guint n_columns);

/* How far a row's probabilities may be from adding up to 1 because they were rounded. */
double tutti_rounding_allowance(guint n_classes);

/* Whether `self` is of the right kind and size to be a prediction of `truth`. */
gboolean tutti_sketch_fits(const TuttiSketch *self, const TuttiSketch *truth);

/* In these two, `rows` leads from a row of the sketched table to a row of `other`. It may be NULL
 * within one table. */
double tutti_sketch_correlation(const TuttiSketch *self, const TuttiColumn *other,
                                const guint32 *rows);

/* Whether the two split the rows alike: the same numbers, or labels that go one to one. */
gboolean tutti_sketch_mirrors(const TuttiSketch *self, const TuttiColumn *other,
                              const guint32 *rows);

/* Whether a column of the same table always holds the class that `self` makes most probable. */
gboolean tutti_sketch_decides(const TuttiSketch *self, const TuttiColumn *labels);

/* Whether two files state the same number, allowing for one that was kept as a float. */
gboolean tutti_numbers_agree(double a, double b);
