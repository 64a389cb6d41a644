#include "engine/inspect/out-of-bag.h"

#define LEAST_SHARE_ASKED 0.9

TuttiOutOfBag
tutti_out_of_bag_new(const TuttiPlan *plan, TuttiRows training, const TuttiRun *run)
{
    return (TuttiOutOfBag){training, tutti_plan_dup_training_folds(plan, run, NULL),
                           g_new0(guint8, training.n + 1), g_new0(guint8, training.n + 1)};
}

guint8 *
tutti_out_of_bag_add(TuttiOutOfBag *self, const guint32 *draws)
{
    const gint32 *groups = self->folds != NULL ? self->folds->groups : NULL;
    g_autofree guint8 *drawn = groups != NULL ? g_new0(guint8, self->folds->n_groups) : NULL;
    guint8 *is_new = g_new(guint8, self->training.n + 1);

    for (gsize i = 0; groups != NULL && i < self->training.n; i++)
        drawn[groups[tutti_rows_at(self->training, i)]] |= draws[i] > 0;
    for (gsize i = 0; i < self->training.n; i++) {
        is_new[i] =
            groups != NULL ? !drawn[groups[tutti_rows_at(self->training, i)]] : draws[i] == 0;
        self->undrawn[i] |= draws[i] == 0;
        self->unknown[i] |= is_new[i];
    }
    return is_new;
}

gboolean
tutti_out_of_bag_is_fair(const TuttiOutOfBag *self)
{
    gsize n_undrawn = 0, n_unknown = 0;

    for (gsize i = 0; i < self->training.n; i++) {
        n_undrawn += self->undrawn[i];
        n_unknown += self->unknown[i];
    }
    return (self->folds == NULL || !self->folds->ordered) &&
           n_unknown >= LEAST_SHARE_ASKED * n_undrawn;
}

void
tutti_out_of_bag_clear(TuttiOutOfBag *self)
{
    g_clear_pointer(&self->folds, tutti_folds_unref);
    g_free(self->undrawn);
    g_free(self->unknown);
}
