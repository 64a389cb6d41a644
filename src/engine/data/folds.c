#include "engine/data/folds.h"

#include "engine/base/random.h"

TuttiFolds *
tutti_folds_new(gsize n_rows, guint n_folds)
{
    TuttiFolds *self = g_atomic_rc_box_new0(TuttiFolds);

    self->n_rows = n_rows;
    self->n_folds = n_folds;
    self->of_row = g_new(gint32, MAX(n_rows, 1));
    memset(self->of_row, -1, n_rows * sizeof *self->of_row);
    return self;
}

static guint
stratum_of(const TuttiTarget *target, gsize row)
{
    return target->classes != NULL ? (guint)target->classes[row] : 0;
}

TuttiFolds *
tutti_folds_new_shuffled(const TuttiTarget *target, guint n_folds, guint64 seed)
{
    g_autofree guint32 *rows = g_new(guint32, target->n_rows + 1);
    g_autofree gsize *next_turn = g_new0(gsize, target->n_classes + 2);
    TuttiRandom random = {seed};
    gsize n_known = 0;
    TuttiFolds *self;

    g_return_val_if_fail(n_folds > 0, NULL);

    for (gsize row = 0; row < target->n_rows; row++) {
        if (tutti_target_is_known(target, row)) {
            rows[n_known++] = row;
            next_turn[stratum_of(target, row) + 1]++;
        }
    }
    tutti_random_shuffle(&random, rows, n_known);

    /* Rows are dealt like cards, each class going on where the one before it stopped, so that both
     * the classes and the sizes of the folds come out even. */
    for (guint k = 1; k < target->n_classes; k++)
        next_turn[k] += next_turn[k - 1];
    self = tutti_folds_new(target->n_rows, MIN(n_folds, n_known));
    for (gsize i = 0; i < n_known; i++)
        self->of_row[rows[i]] = (gint32)(next_turn[stratum_of(target, rows[i])]++ % self->n_folds);
    return self;
}

TuttiFolds *
tutti_folds_select(const TuttiFolds *self, const guint32 *rows, gsize n_rows)
{
    TuttiFolds *part = tutti_folds_new(n_rows, self->n_folds);

    part->ordered = self->ordered;
    part->n_groups = self->n_groups;
    if (self->groups != NULL)
        part->groups = g_new(gint32, MAX(n_rows, 1));
    if (self->times != NULL)
        part->times = g_new(guint32, MAX(n_rows, 1));
    for (gsize i = 0; i < n_rows; i++) {
        part->of_row[i] = self->of_row[rows[i]];
        if (self->times != NULL)
            part->times[i] = self->times[rows[i]];
        if (self->groups != NULL)
            part->groups[i] = self->groups[rows[i]];
    }
    return part;
}

TuttiFolds *
tutti_folds_ref(TuttiFolds *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
clear_folds(gpointer data)
{
    TuttiFolds *self = data;

    g_free(self->of_row);
    g_free(self->groups);
    g_free(self->times);
}

void
tutti_folds_unref(TuttiFolds *self)
{
    g_atomic_rc_box_release_full(self, clear_folds);
}
