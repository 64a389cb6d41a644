/* One output of a model written as a sum, whose Shapley values can then be had exactly: a constant,
 * plus weighted trees, plus a term for each feature. */
#pragma once

#include "engine/model/ensemble.h"
#include "engine/model/model.h"

struct TuttiAdditive {
    gboolean in_log_odds; /* Else it is the value or the probability itself. */
    double constant;

    const TuttiEnsemble *ensemble; /* May be NULL. */
    double *weights;               /* For each of its trees; 0 leaves one out. */
    gboolean by_vote; /* A leaf of classes gives 1 to its top class, instead of its shares. */

    /* Optional: writes by row each feature's term, for `n_rows` of `rows` from `first` on. */
    void (*write_terms)(const TuttiModel *model, guint output, const TuttiDataset *dataset,
                        TuttiRows rows, gsize first, gsize n_rows, double *terms);
};

/* Every `step`th tree from `first` on gets `weight`, and the others 0. */
static inline void
tutti_additive_use_trees(TuttiAdditive *self, const TuttiEnsemble *ensemble, gsize first,
                         gsize step, double weight)
{
    self->ensemble = ensemble;
    self->weights = g_new0(double, ensemble->n_trees + 1);
    for (gsize i = first; i < ensemble->n_trees; i += step)
        self->weights[i] = weight;
}

static inline void
tutti_additive_clear(TuttiAdditive *self)
{
    g_clear_pointer(&self->weights, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiAdditive, tutti_additive_clear)
