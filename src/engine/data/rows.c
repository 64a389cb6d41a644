#include "engine/data/rows.h"

#include "engine/base/random.h"

/* Selection sampling needs one pass and gives the positions in order. */
static void
choose_positions(gsize n, gsize n_wanted, guint64 seed, guint32 *positions)
{
    TuttiRandom random = {seed};
    gsize n_taken = 0;

    for (gsize i = 0; n_taken < n_wanted; i++)
        if (tutti_random_below(&random, n - i) < n_wanted - n_taken)
            positions[n_taken++] = i;
}

TuttiSample
tutti_sample_rows(TuttiRows rows, gsize most, guint64 seed)
{
    gsize n = MIN(rows.n, most);
    guint32 *positions = g_new0(guint32, n + 1), *index = g_new(guint32, n + 1);

    choose_positions(rows.n, n, seed, positions);
    for (gsize i = 0; i < n; i++)
        index[i] = tutti_rows_at(rows, positions[i]);
    return (TuttiSample){{index, n}, positions};
}

void
tutti_sample_clear(TuttiSample *self)
{
    g_free((gpointer)self->rows.index);
    g_free(self->positions);
    *self = (TuttiSample){0};
}

gssize
tutti_rows_find(TuttiRows rows, gssize row)
{
    gsize low = 0, high = rows.n;

    while (low < high) {
        gsize middle = (low + high) / 2;

        if ((gssize)tutti_rows_at(rows, middle) < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low < rows.n && (gssize)tutti_rows_at(rows, low) == row ? (gssize)low : -1;
}
