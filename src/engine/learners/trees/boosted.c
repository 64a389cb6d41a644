#include "engine/learners/trees/boosted-private.h"

#include "engine/base/note.h"
#include "engine/learners/trees/blocks.h"
#include "engine/learners/trees/boosted-store.h"
#include "engine/model/additive.h"

#include <math.h>

static void
predict_block(gconstpointer data, const TuttiRouter *router, double *out, const TuttiRun *run)
{
    const TuttiBoosted *self = data;
    TuttiRun alone = tutti_run_quiet(run, 1);

    tutti_boosted_predict(self, self->n_rounds, router, out, &alone);
}

static void
predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
        const TuttiRun *run)
{
    const TuttiBoosted *self = (const TuttiBoosted *)model;
    TuttiBlockWork work = {&self->ensemble, self->ensemble.n_trees, model->n_outputs, predict_block,
                           self};

    tutti_predict_in_blocks(&work, dataset, rows, out, run);
}

static gboolean
as_sum(const TuttiModel *model, guint output, TuttiAdditive *sum)
{
    const TuttiBoosted *self = (const TuttiBoosted *)model;
    guint score = self->n_scores > 1 ? output : 0;
    double sign = self->n_scores < self->n_classes && output == 0 ? -1 : 1, total = 0;

    if (self->link != TUTTI_LINK_NONE)
        return FALSE;
    if (self->scheme == TUTTI_SCHEME_GRADIENT) {
        *sum = (TuttiAdditive){self->n_classes > 0, sign * self->start[score]};
        tutti_additive_use_trees(sum, &self->ensemble, score, self->n_trees, sign);
        return TRUE;
    }
    for (guint round = 0; round < self->n_rounds; round++)
        total += self->rounds[round].alpha;
    if (self->scheme == TUTTI_SCHEME_R2 || total <= 0)
        return FALSE;
    sum->by_vote = TRUE;
    tutti_additive_use_trees(sum, &self->ensemble, 0, 1, 1 / total);
    for (guint round = 0; round < self->n_rounds; round++)
        sum->weights[round] *= self->rounds[round].alpha;
    return TRUE;
}

static void
clear(TuttiModel *model)
{
    TuttiBoosted *self = (TuttiBoosted *)model;

    tutti_ensemble_clear(&self->ensemble);
    g_free(self->rounds);
    g_free(self->start);
    g_free((gpointer)self->held_out.index);
}

static gsize
count_bytes(const TuttiModel *model)
{
    const TuttiBoosted *self = (const TuttiBoosted *)model;

    return sizeof *self + tutti_ensemble_count_bytes(&self->ensemble) +
           self->n_rounds * sizeof *self->rounds + self->held_out.n * sizeof *self->held_out.index;
}

static TuttiModel *
restore(GVariant *record, const TuttiSchema *schema)
{
    int scheme = tutti_boosted_read_scheme(record, schema);
    TuttiBoosted *self;

    if (scheme < 0)
        return NULL;
    self = tutti_boosted_new(scheme, schema->n_classes, schema->n_features, 0);
    if (!tutti_boosted_read(self, record, schema)) {
        tutti_model_unref(&self->model);
        return NULL;
    }
    tutti_boosted_stop(self, self->stop);
    return &self->model;
}

const TuttiModelClass tutti_boosted_class = {
    .predict = predict,
    .clear = clear,
    .as_sum = as_sum,
    .count_bytes = count_bytes,
    .id = "boosted-trees",
    .store = tutti_boosted_store,
    .restore = restore,
};

TuttiBoosted *
tutti_boosted_new(TuttiScheme scheme, guint n_classes, guint n_features, guint max_rounds)
{
    TuttiBoosted *self = tutti_model_new(sizeof *self, &tutti_boosted_class, MAX(n_classes, 1));
    gboolean is_gradient = scheme == TUTTI_SCHEME_GRADIENT;

    self->scheme = scheme;
    self->n_features = n_features;
    self->n_classes = n_classes;
    self->n_scores = is_gradient && n_classes == 2 ? 1 : self->model.n_outputs;
    self->n_trees = is_gradient ? self->n_scores : 1;
    self->start = g_new0(double, self->n_scores);
    self->rounds = g_new(TuttiRound, max_rounds);
    self->ensemble.trees = g_new0(TuttiTree, (gsize)max_rounds * self->n_trees);
    return self;
}

const TuttiBoosted *
tutti_boosted_from_model(const TuttiModel *model)
{
    return model->klass == &tutti_boosted_class ? (const TuttiBoosted *)model : NULL;
}

TuttiRound *
tutti_boosted_open_round(TuttiBoosted *self)
{
    TuttiRound *round = &self->rounds[self->n_rounds++];

    *round = (TuttiRound){self->ensemble.trees + self->ensemble.n_trees, .alpha = 1, .error = NAN};
    self->ensemble.n_trees += self->n_trees;
    return round;
}

void
tutti_boosted_keep_rounds(TuttiBoosted *self, guint n_rounds)
{
    self->n_rounds = n_rounds;
    while (self->ensemble.n_trees > (gsize)n_rounds * self->n_trees)
        tutti_tree_clear(&self->ensemble.trees[--self->ensemble.n_trees]);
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
