/* Rows sorted by a column. */
#pragma once

#include "engine/data/target.h"

typedef struct {
    double key;
    guint32 item;
} TuttiKeyed;

/* A run of sorted items that share a key. */
typedef struct {
    guint32 start, size;
} TuttiTie;

typedef struct {
    TuttiKeyed *rows;
    gsize n_rows;
    TuttiTie *ties;
    gsize n_ties;
} TuttiSorted;

/* A number or a category's code. Missing cells are +∞, which sorts last and equals itself. */
static inline double
tutti_column_key(const TuttiColumn *column, gsize row)
{
    if (tutti_column_is_missing(column, row))
        return INFINITY;
    return column->codes != NULL ? column->codes[row] : column->numbers[row];
}

/* Whether the column could name things: it holds words, or starts with whole numbers. */
gboolean tutti_column_holds_labels(const TuttiColumn *column);

/* Items with equal keys keep their order. */
void tutti_keyed_sort(TuttiKeyed *items, gsize n_items);

/* For each of `rows`, its class, or the rank of its number, which outliers cannot sway. */
double *tutti_rank_truths(const TuttiTarget *target, const guint32 *rows, gsize n_rows);

/* Takes `rows`. */
TuttiSorted tutti_sorted_new(TuttiKeyed *rows, gsize n_rows);

/* The rows with a truth, sorted by `column` or, without one, left in the file's order. */
TuttiSorted tutti_sorted_new_known(const TuttiTarget *target, const TuttiColumn *column);

/* Leaves out the rows without a key, and counts them. */
gsize tutti_sorted_drop_missing(TuttiSorted *self);

/* The file's order within a tie may follow the target, and would pass for likeness. */
void tutti_sorted_shuffle_ties(TuttiSorted *self);
void tutti_sorted_clear(TuttiSorted *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiSorted, tutti_sorted_clear)
