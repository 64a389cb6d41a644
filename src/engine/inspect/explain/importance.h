/* Permutation importance: how much the squared error on held-out rows rises when a column takes its
 * values from other rows. For classes the squared error is the Brier score. */
#pragma once

#include "engine/inspect/explain/players.h"
#include "engine/model/predictor.h"

typedef struct {
    TuttiPlayers players;
    gsize n_rows;
    double error;            /* With nothing shuffled. */
    double *rises, *margins; /* By player. Its 95% interval reaches a margin to each side. */
    guint *order;            /* The players, from the largest rise. */

    /* Private. */
    const TuttiTarget *target;
    TuttiRows donors;
    guint n_repeats;
    guint64 seed;
    gsize n_added;
    double *by_row;
} TuttiImportance;

static inline TuttiMetric
tutti_importance_metric(const TuttiTarget *target)
{
    return target->n_classes > 0 ? TUTTI_METRIC_BRIER : TUTTI_METRIC_MSE;
}

/* How many rows are worth their time at that width, and at most `most`. */
gsize tutti_importance_count_rows(guint n_columns, gsize most);

/* For `n_rows` of `donors`, which are added fold by fold. Each takes a column's value from
 * `n_repeats` of the others. */
TuttiImportance *tutti_importance_begin(const TuttiSchema *schema, const TuttiTarget *target,
                                        TuttiRows donors, gsize n_rows, guint n_repeats,
                                        guint64 seed);

/* `dataset` has the predictor's features, for the target's rows. */
gboolean tutti_importance_add(TuttiImportance *self, const TuttiPredictor *predictor,
                              const TuttiDataset *dataset, TuttiRows rows, const TuttiRun *run,
                              GError **error);

/* Added rows that share one of `n_groups` numbers count as one in the margins. `groups` may be
 * NULL. */
void tutti_importance_finish(TuttiImportance *self, const gint32 *groups, gsize n_groups);
void tutti_importance_free(TuttiImportance *self);

/* Whether the rise is more than chance explains. */
static inline gboolean
tutti_importance_is_clear(const TuttiImportance *self, guint player)
{
    return self->rises[player] > self->margins[player];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiImportance, tutti_importance_free)
