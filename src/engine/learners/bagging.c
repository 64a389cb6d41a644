/* Bagging over any learner or a mix of them, which take the bags in turn. A bag is a bootstrap
 * sample, given to its learner as row weights. Plain trees go to the forest's code instead, which
 * bins the features once for all bags. */
#include "engine/learners/builtin.h"

#include "engine/base/note.h"
#include "engine/base/random.h"
#include "engine/learners/jobs.h"
#include "engine/learners/recipe.h"
#include "engine/learners/trees/forest.h"
#include "engine/learners/trees/trees.h"
#include "engine/metrics/scores.h"
#include "engine/model/vote.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define BLOCK_ROWS 16384

typedef struct {
    TuttiModel model;
    TuttiModel **bags;
    gboolean hard;
    guint64 seed;
    guint n_features;
    gsize n_rows, n_draws;
    gsize n_candidates;
    guint32 *candidates; /* The positions of the training rows that have weight. */
} Bagging;

typedef struct {
    Bagging *model;
    const TuttiFit *fit;
    const GPtrArray *learners;
} Training;

static void
bagging_count_draws(const TuttiModel *model, guint bag, guint32 *by_training_row)
{
    const Bagging *self = (const Bagging *)model;
    TuttiRandom random = {tutti_seed_derive(self->seed, 2 * (guint64)bag)};

    memset(by_training_row, 0, self->n_rows * sizeof *by_training_row);
    for (gsize draw = 0; draw < self->n_draws; draw++)
        by_training_row[self->candidates[tutti_random_below(&random, self->n_candidates)]]++;
}

static gboolean
train_bag(guint bag, const TuttiRun *run, gpointer data, GError **error)
{
    const Training *self = data;
    const TuttiFit *whole = self->fit;
    g_autoptr(TuttiRecipe) recipe =
        tutti_recipe_new(self->learners->pdata[bag % self->learners->len], NULL);
    g_autofree guint32 *counts = g_new(guint32, whole->rows.n);
    g_autofree guint32 *rows = g_new(guint32, whole->rows.n);
    g_autofree double *weights = g_new(double, whole->rows.n);
    TuttiFit fit = {whole->dataset,
                    {rows},
                    weights,
                    recipe,
                    tutti_seed_derive(whole->seed, 2 * (guint64)bag + 1),
                    run};

    bagging_count_draws(&self->model->model, bag, counts);
    for (gsize i = 0; i < whole->rows.n; i++) {
        if (counts[i] > 0) {
            rows[fit.rows.n] = tutti_rows_at(whole->rows, i);
            weights[fit.rows.n++] = counts[i] * tutti_fit_weight(whole, i);
        }
    }
    self->model->bags[bag] = tutti_model_fit(&fit, error);
    return self->model->bags[bag] != NULL;
}

static void
bagging_predict_bag(const TuttiModel *model, guint bag, const TuttiDataset *dataset, TuttiRows rows,
                    double *out, const TuttiRun *run)
{
    tutti_model_predict(((const Bagging *)model)->bags[bag], dataset, rows, out, run, NULL);
}

static void
predict_block(const Bagging *self, const TuttiDataset *dataset, TuttiRows rows, double *out,
              const TuttiRun *run)
{
    gsize n_outputs = self->model.n_outputs, size = rows.n * n_outputs;
    g_autofree double *own = g_new(double, size);

    memset(out, 0, size * sizeof *out);
    for (guint bag = 0; bag < self->model.n_bags; bag++) {
        if (!tutti_model_predict(self->bags[bag], dataset, rows, own, run, NULL))
            return;
        for (gsize i = 0; !self->hard && i < size; i++)
            out[i] += own[i];
        for (gsize at = 0; self->hard && at < size; at += n_outputs)
            tutti_vote_cast(out + at, tutti_most_probable(own + at, n_outputs), own + at,
                            n_outputs);
    }
    for (gsize i = 0; i < size; i++)
        out[i] /= self->model.n_bags;
}

static void
bagging_predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
                const TuttiRun *run)
{
    g_autofree guint32 *index = g_new(guint32, MIN(rows.n, BLOCK_ROWS));
    TuttiRun quiet = tutti_run_quiet(run, tutti_run_threads(run));

    for (gsize start = 0; start < rows.n && !tutti_run_is_cancelled(run); start += BLOCK_ROWS) {
        TuttiRows block = {index, MIN(rows.n - start, BLOCK_ROWS)};

        for (gsize i = 0; i < block.n; i++)
            index[i] = tutti_rows_at(rows, start + i);
        predict_block((const Bagging *)model, dataset, block, out + start * model->n_outputs,
                      &quiet);
    }
}

static void
bagging_add_importance(const TuttiModel *model, double *by_feature)
{
    const Bagging *self = (const Bagging *)model;
    g_autofree double *sums = g_new0(double, self->n_features);
    double total = 0;

    for (guint bag = 0; bag < model->n_bags; bag++) {
        if (self->bags[bag]->klass->add_importance != NULL)
            self->bags[bag]->klass->add_importance(self->bags[bag], sums);
    }
    for (guint f = 0; f < self->n_features; f++)
        total += sums[f];
    for (guint f = 0; total > 0 && f < self->n_features; f++)
        by_feature[f] += sums[f] / total;
}

static void
bagging_clear(TuttiModel *model)
{
    Bagging *self = (Bagging *)model;

    for (guint bag = 0; bag < model->n_bags; bag++)
        g_clear_pointer(&self->bags[bag], tutti_model_unref);
    g_free(self->bags);
    g_free(self->candidates);
}

static TuttiModel *
fit_mix(const TuttiFit *fit, const GPtrArray *learners, const TuttiForestSettings *settings,
        GError **error)
{
    static const TuttiModelClass klass = {bagging_predict, bagging_clear, bagging_add_importance,
                                          bagging_count_draws, bagging_predict_bag};
    Bagging *self = tutti_model_new(sizeof *self, &klass, tutti_fit_n_outputs(fit));
    g_autoptr(TuttiModel) model = &self->model;

    model->n_bags = settings->n_trees;
    self->bags = g_new0(TuttiModel *, model->n_bags);
    self->hard = !settings->soft;
    self->seed = fit->seed;
    self->n_features = fit->dataset->n_features;
    self->n_rows = fit->rows.n;
    self->n_draws = settings->n_draws;
    self->candidates = g_new(guint32, fit->rows.n);
    for (gsize i = 0; i < fit->rows.n; i++) {
        if (tutti_fit_weight(fit, i) > 0)
            self->candidates[self->n_candidates++] = i;
    }
    if (!tutti_jobs_run(model->n_bags, tutti_dataset_is_small(fit->dataset), train_bag,
                        &(Training){self, fit, learners}, fit->run, error))
        return NULL;
    for (guint bag = 0; bag < MIN(learners->len, model->n_bags); bag++)
        tutti_notes_extend_about(model->notes, ((const TuttiLearner *)learners->pdata[bag])->id,
                                 self->bags[bag]->notes);
    return g_steal_pointer(&model);
}

static TuttiModel *
bagging_fit(const TuttiFit *fit, GError **error)
{
    TuttiTask task = fit->dataset->target->task;
    g_autoptr(GPtrArray) learners =
        tutti_learners_parse(tutti_recipe_text(fit->recipe, "base", task), error);
    TuttiForestSettings settings = {
        .n_trees = (guint)tutti_fit_number(fit, "bags"),
        .n_draws = (gsize)MAX(1, round(tutti_fit_number(fit, "sample") * fit->rows.n)),
        .soft = task == TUTTI_TASK_REGRESSION || tutti_fit_number(fit, "vote") == 1,
        .min_leaf = 1,
    };

    if (learners == NULL)
        return NULL;
    if (learners->len == 1 && learners->pdata[0] == &tutti_learner_tree)
        return tutti_forest_fit(fit, &settings, error);
    return fit_mix(fit, learners, &settings, error);
}

const TuttiLearner tutti_learner_bagging = {
    .id = "bagging",
    .title = N_("Bagging"),
    .help =
        N_("Trains models on random samples of the rows, then lets them vote or averages them."),
    .family = TUTTI_FAMILY_BAGGED,
    .params =
        (const TuttiParam[]){
            {"base", N_("Learners"), N_("What to train on the samples. Several take turns."),
             TUTTI_PARAM_LEARNERS, "tree"},
            {"bags", N_("Number of models"),
             N_("How many samples to draw, with one model for each."), TUTTI_PARAM_INTEGER, "10",
             .min = 1, .max = 1000},
            {"sample", N_("Sample size"),
             N_("Draws with replacement, as a share of the training rows."), TUTTI_PARAM_REAL, "1",
             .min = 0.01, .max = 1},
            {"vote", N_("Vote"),
             N_("A hard vote counts each model’s top class; a soft vote averages their "
                "probabilities."),
             TUTTI_PARAM_CHOICE, "soft",
             .choices = (const char *const[]){N_("hard"), N_("soft"), NULL},
             .only_for = TUTTI_TASK_CLASSIFICATION},
            {NULL},
        },
    .fit = bagging_fit,
};
