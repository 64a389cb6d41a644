#include "engine/inference/units.h"

#include "engine/metrics/sort.h"

static gsize
unite_groups(const TuttiFolds *folds, guint32 *unit_of_row)
{
    g_autofree guint32 *unit_after = g_new0(guint32, folds->n_groups + 1);
    gsize n_units = 0;

    for (gsize row = 0; row < folds->n_rows; row++) {
        gint32 group = folds->groups != NULL ? folds->groups[row] : -1;

        if (group >= 0 && unit_after[group] == 0)
            unit_after[group] = ++n_units;
        unit_of_row[row] = group >= 0 ? unit_after[group] - 1 : n_units++;
    }
    return n_units;
}

/* Rows with the same time stay together. */
static gsize
unite_stretches(const TuttiFolds *folds, gsize n_stretches, guint32 *unit_of_row)
{
    gsize n_rows = folds->n_rows, n_units = 0;
    g_autofree guint64 *order = g_new(guint64, n_rows);

    for (gsize row = 0; row < n_rows; row++)
        order[row] = (guint64)(folds->times != NULL ? folds->times[row] : row) << 32 | row;
    tutti_sort_keys(order, n_rows);
    for (gsize i = 0, next = 0; i < n_rows; i++) {
        if (i * n_stretches >= next * n_rows && (i == 0 || order[i] >> 32 != order[i - 1] >> 32)) {
            next = i * n_stretches / n_rows + 1;
            n_units++;
        }
        unit_of_row[(guint32)order[i]] = n_units - 1;
    }
    return n_units;
}

guint32 *
tutti_folds_dup_units(const TuttiFolds *self, gsize n_stretches, gsize *n_units)
{
    guint32 *unit_of_row = g_new0(guint32, self->n_rows);

    *n_units = self->ordered ? unite_stretches(self, n_stretches, unit_of_row)
                             : unite_groups(self, unit_of_row);
    return unit_of_row;
}
