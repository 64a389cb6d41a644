/* Which fold each row is held out in. Immutable. */
#pragma once

#include "engine/data/target.h"

typedef struct {
    gsize n_rows;
    guint n_folds;
    gint32 *of_row;   /* -1 for a row in no fold. */
    gboolean ordered; /* By time: a fold may learn only from lower-numbered ones. */
    gint32 *groups;   /* Rows that share a number are not independent. May be NULL. */
    guint n_groups;
    guint32 *times; /* If ordered: larger for later rows. NULL where the rows are in time order. */
} TuttiFolds;

/* Every row starts in no fold. */
TuttiFolds *tutti_folds_new(gsize n_rows, guint n_folds);

/* Seeded, and stratified for classes. Rows without a truth are in no fold. There are fewer folds
 * than asked where there are fewer rows. */
TuttiFolds *tutti_folds_new_shuffled(const TuttiTarget *target, guint n_folds, guint64 seed);

/* The given rows, in that order. */
TuttiFolds *tutti_folds_select(const TuttiFolds *self, const guint32 *rows, gsize n_rows);

/* Whether what is applied to `fold` may learn from `row`. */
static inline gboolean
tutti_folds_may_learn(const TuttiFolds *self, guint fold, gsize row)
{
    gint32 own = self->of_row[row];

    return own >= 0 && (self->ordered ? own < (gint32)fold : own != (gint32)fold);
}

TuttiFolds *tutti_folds_ref(TuttiFolds *self);
void tutti_folds_unref(TuttiFolds *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiFolds, tutti_folds_unref)
