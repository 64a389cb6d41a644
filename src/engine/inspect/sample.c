#include "engine/inspect/sample.h"

#include "engine/base/random.h"
#include "engine/base/variant.h"

TuttiSplit
tutti_first_split(const TuttiPlan *plan)
{
    TuttiSplit split = tutti_plan_split(plan, 0);
    guint32 *known = g_new(guint32, split.held_out.n + 1);
    gsize n_known = 0;

    for (gsize i = 0; i < split.held_out.n; i++) {
        known[n_known] = tutti_rows_at(split.held_out, i);
        n_known += tutti_target_is_known(plan->scored->target, known[n_known]) != FALSE;
    }
    g_free((gpointer)split.held_out.index);
    split.held_out = (TuttiRows){known, n_known};
    return split;
}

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

void
tutti_sample_put(GVariantBuilder *record, TuttiRows rows)
{
    tutti_variant_put(record, "count", g_variant_new_uint32(rows.n));
    tutti_variant_put_array(record, "rows", "u", rows.index, rows.n);
}

gboolean
tutti_sample_read(GVariant *record, TuttiRows among, TuttiRows *rows)
{
    guint32 n = 0;

    if (!tutti_variant_read(record, "count", "u", &n))
        return FALSE;
    *rows = (TuttiRows){tutti_variant_dup_array(record, "rows", "u", n), n};
    for (gsize i = 0; rows->index != NULL && i < n; i++)
        if (tutti_rows_find(among, rows->index[i]) < 0 ||
            (i > 0 && rows->index[i] <= rows->index[i - 1]))
            return FALSE;
    return rows->index != NULL;
}
