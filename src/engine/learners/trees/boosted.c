#include "engine/learners/trees/boosted-private.h"

#include "engine/base/note.h"
#include "engine/learners/trees/binned.h"

#include <math.h>

static TuttiCuts *
thin_cuts(const TuttiBoosted *self)
{
    g_autofree TuttiBinSet *asked = g_new0(TuttiBinSet, self->cuts->n_features);

    for (guint round = 0; round < self->n_rounds; round++)
        for (guint i = 0; i < self->n_trees; i++)
            tutti_tree_mark_limits(&self->rounds[round].trees[i], asked);
    return tutti_cuts_thin(self->cuts, asked);
}

static void
predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
        const TuttiRun *run)
{
    const TuttiBoosted *self = (const TuttiBoosted *)model;
    g_autofree TuttiCuts *cuts = thin_cuts(self);
    g_autoptr(TuttiBins) bins = tutti_dataset_bin(dataset, rows, cuts, run);

    tutti_boosted_predict(self, self->n_rounds, bins, out, run);
}

static void
add_importance(const TuttiModel *model, double *by_feature)
{
    const TuttiBoosted *self = (const TuttiBoosted *)model;

    tutti_gains_add_shares(self->gains, self->cuts->n_features, by_feature);
}

static void
clear(TuttiModel *model)
{
    TuttiBoosted *self = (TuttiBoosted *)model;

    tutti_boosted_keep_rounds(self, 0);
    g_free(self->rounds);
    g_free(self->cuts);
    g_free(self->start);
    g_free(self->gains);
    g_free((gpointer)self->held_out.index);
}

static const TuttiModelClass boosted_class = {predict, clear, add_importance};

TuttiBoosted *
tutti_boosted_new(TuttiScheme scheme, guint n_classes, guint n_features, guint max_rounds)
{
    TuttiBoosted *self = tutti_model_new(sizeof *self, &boosted_class, MAX(n_classes, 1));
    gboolean is_gradient = scheme == TUTTI_SCHEME_GRADIENT;

    self->scheme = scheme;
    self->n_classes = n_classes;
    self->n_scores = is_gradient && n_classes == 2 ? 1 : self->model.n_outputs;
    self->n_trees = is_gradient ? self->n_scores : 1;
    self->start = g_new0(double, self->n_scores);
    self->rounds = g_new(TuttiRound, max_rounds);
    self->gains = g_new0(double, n_features + 1);
    return self;
}

const TuttiBoosted *
tutti_boosted_from_model(const TuttiModel *model)
{
    return model->klass == &boosted_class ? (const TuttiBoosted *)model : NULL;
}

TuttiBins *
tutti_boosted_bin(const TuttiBoosted *self, const TuttiDataset *dataset, TuttiRows rows,
                  const TuttiRun *run)
{
    return tutti_dataset_bin(dataset, rows, self->cuts, run);
}

TuttiRound *
tutti_boosted_open_round(TuttiBoosted *self)
{
    TuttiRound *round = &self->rounds[self->n_rounds++];

    *round = (TuttiRound){.trees = g_new0(TuttiTree, self->n_trees), .alpha = 1, .error = NAN};
    return round;
}

void
tutti_boosted_keep_rounds(TuttiBoosted *self, guint n_rounds)
{
    while (self->n_rounds > n_rounds) {
        TuttiRound *round = &self->rounds[--self->n_rounds];

        for (guint i = 0; i < self->n_trees; i++)
            tutti_tree_clear(&round->trees[i]);
        g_free(round->trees);
    }
}

void
tutti_boosted_stop(TuttiBoosted *self, TuttiStop stop)
{
    GPtrArray *notes = self->model.notes;
    guint n_rounds = self->n_rounds;

    self->stop = stop;
    if (stop == TUTTI_STOP_PERFECT)
        tutti_note(notes, "stopped-perfect", tutti_arg_count(n_rounds), NULL);
    else if (stop == TUTTI_STOP_TOO_WEAK && self->scheme == TUTTI_SCHEME_R2)
        tutti_note(notes, "stopped-at-half",
                   tutti_arg_count(n_rounds + (n_rounds != 1 || self->rounds[0].error < 0.5)),
                   NULL);
    else if (stop == TUTTI_STOP_TOO_WEAK)
        tutti_note(notes, "stopped-at-chance", tutti_arg_count(n_rounds + 1), NULL);
    else if (stop == TUTTI_STOP_NO_SPLIT)
        tutti_note(notes, "stopped-without-split", tutti_arg_count(n_rounds + 1), NULL);
    else if (stop == TUTTI_STOP_HELD_OUT)
        tutti_note(notes, "stopped-early", tutti_arg_count(n_rounds), NULL);
}
