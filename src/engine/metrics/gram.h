/* A Gram matrix holds the sum of products of each pair of columns. Blends, correlations and
 * intervals all need nothing more of the rows. */
#pragma once

#include "engine/base/run.h"

/* Writes the values of `column` for `count` items, from item `start` on. */
typedef void (*TuttiColumnFunc)(gconstpointer data, guint column, gsize start, guint count,
                                double *values);

/* n_columns × n_columns, on the calling thread. Incomplete once `run` is cancelled. */
double *tutti_gram_new(TuttiColumnFunc fill, gconstpointer data, guint n_columns, gsize n_items,
                       const TuttiRun *run);

double tutti_dot(const double *a, const double *b, gsize count);
