#include "engine/validation/keyed.h"

#include "engine/base/random.h"
#include "engine/metrics/sort.h"

#define LABEL_ROWS 200

gboolean
tutti_column_holds_labels(const TuttiColumn *column)
{
    for (gsize row = 0; column->codes == NULL && row < MIN(column->n_rows, LABEL_ROWS); row++)
        if (column->numbers[row] > floor(column->numbers[row]))
            return FALSE;
    return column->type != TUTTI_COLUMN_DATE;
}

/* A radix sort. Codes, ids and dates differ in few of their bytes, and the others are skipped. */
void
tutti_keyed_sort(TuttiKeyed *items, gsize n_items)
{
    g_autofree TuttiKeyed *spare = NULL;
    TuttiKeyed *from = items, *to;
    gboolean rising = TRUE;
    guint64 varying = 0;

    for (gsize i = 1; i < n_items; i++) {
        rising &= items[i - 1].key <= items[i].key;
        varying |= tutti_sort_key(items[i].key) ^ tutti_sort_key(items[0].key);
    }
    if (rising)
        return;
    to = spare = g_new(TuttiKeyed, n_items);
    while (varying != 0) {
        int shift = __builtin_ctzll(varying);
        guint32 places[257] = {0};
        TuttiKeyed *filled = to;

        for (gsize i = 0; i < n_items; i++)
            places[(tutti_sort_key(from[i].key) >> shift & 255) + 1]++;
        for (guint digit = 1; digit < 256; digit++)
            places[digit] += places[digit - 1];
        for (gsize i = 0; i < n_items; i++)
            to[places[tutti_sort_key(from[i].key) >> shift & 255]++] = from[i];
        to = from;
        from = filled;
        varying &= ~((guint64)255 << shift);
    }
    if (from != items)
        memcpy(items, from, n_items * sizeof *items);
}

double *
tutti_rank_truths(const TuttiTarget *target, const guint32 *rows, gsize n_rows)
{
    g_autofree TuttiKeyed *sorted = NULL;
    double *truths = g_new(double, n_rows + 1);

    if (target->classes != NULL) {
        for (gsize i = 0; i < n_rows; i++)
            truths[i] = target->classes[rows[i]];
        return truths;
    }
    sorted = g_new(TuttiKeyed, n_rows + 1);
    for (gsize i = 0; i < n_rows; i++)
        sorted[i] = (TuttiKeyed){target->values[rows[i]], i};
    tutti_keyed_sort(sorted, n_rows);
    for (gsize i = 0, rank = 0; i < n_rows; i++) {
        if (sorted[i].key != sorted[rank].key)
            rank = i;
        truths[sorted[i].item] = (double)rank;
    }
    return truths;
}

TuttiSorted
tutti_sorted_new(TuttiKeyed *rows, gsize n_rows)
{
    TuttiSorted self = {rows, n_rows, g_new(TuttiTie, n_rows + 1)};

    tutti_keyed_sort(rows, n_rows);
    for (gsize start = 0, end = 0; start < n_rows; start = end) {
        while (end < n_rows && rows[end].key == rows[start].key)
            end++;
        self.ties[self.n_ties++] = (TuttiTie){start, end - start};
    }
    return self;
}

TuttiSorted
tutti_sorted_new_known(const TuttiTarget *target, const TuttiColumn *column)
{
    TuttiKeyed *rows = g_new(TuttiKeyed, target->n_rows + 1);
    gsize n_known = 0;

    for (gsize row = 0; row < target->n_rows; row++) {
        if (tutti_target_is_known(target, row))
            rows[n_known++] =
                (TuttiKeyed){column != NULL ? tutti_column_key(column, row) : (double)row, row};
    }
    return tutti_sorted_new(rows, n_known);
}

gsize
tutti_sorted_drop_missing(TuttiSorted *self)
{
    gsize n_missing = 0;

    if (self->n_rows > 0 && isinf(self->rows[self->n_rows - 1].key))
        n_missing = self->ties[--self->n_ties].size;
    self->n_rows -= n_missing;
    return n_missing;
}

void
tutti_sorted_shuffle_ties(TuttiSorted *self)
{
    TuttiRandom random = {0};

    for (gsize t = 0; t < self->n_ties; t++) {
        TuttiKeyed *rows = self->rows + self->ties[t].start;

        for (guint32 n_left = self->ties[t].size; n_left > 1; n_left--) {
            guint32 other = tutti_random_below(&random, n_left), item = rows[other].item;

            rows[other].item = rows[n_left - 1].item;
            rows[n_left - 1].item = item;
        }
    }
}

void
tutti_sorted_clear(TuttiSorted *self)
{
    g_free(self->rows);
    g_free(self->ties);
    *self = (TuttiSorted){0};
}
