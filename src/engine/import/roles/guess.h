/* Which column of a table is its id, and which is meant to be predicted. Each gives -1 for none. */
#pragma once

#include "engine/import/roles/conventions.h"
#include "engine/import/roles/sketch.h"

/* Whether the column is an index that only counts the rows, from 0 or 1. */
gboolean tutti_column_is_position(const TuttiTable *table, guint column);

/* Whether the column is a data frame's index: the first, with no name of its own. */
gboolean tutti_column_is_index(const TuttiTable *table, guint column);

/* Whether the values are whole numbers, dates or text, and never repeat. */
gboolean tutti_column_is_unique(const TuttiColumn *column);

/* In these, `taken` marks the columns to pass over, and may be NULL. */
int tutti_guess_id(const TuttiTable *table, const gboolean *taken);
gboolean tutti_column_could_be_id(const TuttiTable *table, guint column);

/* The column that `prediction` is most plausibly a prediction of. `rows` is as in
 * tutti_sketch_correlation(). `favourite` stands where a truth usually does. */
int tutti_guess_truth(const TuttiTable *table, const gboolean *taken, int favourite,
                      const TuttiSketch *prediction, const guint32 *rows);

/* Whether `column`, which may be -1, is of the right kind and size to be that truth. */
gboolean tutti_column_suits(const TuttiTable *table, int column, const TuttiSketch *prediction);

/* The column that repeats the sketched one. */
int tutti_guess_copy(const TuttiTable *table, const TuttiSketch *sketch, const guint32 *rows);

/* By name, else by number from 1. */
int tutti_table_find_name_or_number(const TuttiTable *table, const char *text);
