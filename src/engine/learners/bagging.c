/* Bagging over any learner or a mix of them, which take the bags in turn. A bag is a bootstrap
 * sample, given to its learner as row weights. Plain trees go to the forest's code instead, which
 * bins the features once for all bags. */
#include "engine/learners/builtin.h"

#include "engine/base/note.h"
#include "engine/base/random.h"
#include "engine/learners/bagging-mix.h"
#include "engine/learners/jobs.h"
#include "engine/learners/recipe.h"
#include "engine/learners/trees/forest.h"
#include "engine/learners/trees/trees.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct {
    TuttiMix *model;
    const TuttiFit *fit;
    const GPtrArray *bases;
} Training;

static gboolean
train_bag(guint bag, const TuttiRun *run, gpointer data, GError **error)
{
    const Training *self = data;
    const TuttiFit *whole = self->fit;
    const TuttiRecipe *recipe = self->bases->pdata[bag % self->bases->len];
    g_autofree guint32 *counts = g_new(guint32, whole->rows.n);
    g_autofree guint32 *rows = g_new(guint32, whole->rows.n);
    g_autofree double *weights = g_new(double, whole->rows.n);
    TuttiFit fit = {whole->dataset,
                    {rows},
                    weights,
                    recipe,
                    tutti_seed_derive(whole->seed, 2 * (guint64)bag + 1),
                    run,
                    whole->folds};

    tutti_mix_class.count_draws(&self->model->model, bag, counts);
    for (gsize i = 0; i < whole->rows.n; i++) {
        if (counts[i] > 0) {
            rows[fit.rows.n] = tutti_rows_at(whole->rows, i);
            weights[fit.rows.n++] = counts[i] * tutti_fit_weight(whole, i);
        }
    }
    self->model->bags[bag] = tutti_model_fit(&fit, error);
    return self->model->bags[bag] != NULL;
}

static TuttiModel *
fit_mix(const TuttiFit *fit, const GPtrArray *bases, const TuttiForestSettings *settings,
        GError **error)
{
    TuttiMix *self =
        tutti_mix_new(settings->n_trees, fit->dataset->n_features, tutti_fit_n_outputs(fit));
    g_autoptr(TuttiModel) model = &self->model;

    self->hard = !settings->soft;
    self->seed = fit->seed;
    self->n_rows = fit->rows.n;
    self->n_draws = settings->n_draws;
    self->candidates = g_new(guint32, fit->rows.n);
    for (gsize i = 0; i < fit->rows.n; i++) {
        if (tutti_fit_weight(fit, i) > 0)
            self->candidates[self->n_candidates++] = i;
    }
    if (!tutti_jobs_run(model->n_bags, tutti_dataset_is_small(fit->dataset), train_bag,
                        &(Training){self, fit, bases}, fit->run, error))
        return NULL;
    for (guint bag = 0; bag < MIN(bases->len, model->n_bags); bag++)
        tutti_notes_extend_about(model->notes,
                                 ((const TuttiRecipe *)bases->pdata[bag])->learner->id,
                                 self->bags[bag]->notes);
    return g_steal_pointer(&model);
}

static TuttiModel *
bagging_fit(const TuttiFit *fit, GError **error)
{
    TuttiTask task = fit->dataset->target->task;
    g_autoptr(GPtrArray) bases = tutti_recipe_dup_bases(fit->recipe);
    const TuttiRecipe *first = bases->pdata[0];
    TuttiForestSettings settings = {
        .n_trees = (guint)tutti_fit_number(fit, "bags"),
        .n_draws = (gsize)MAX(1, round(tutti_fit_number(fit, "sample") * fit->rows.n)),
        .soft = task == TUTTI_TASK_REGRESSION || tutti_fit_number(fit, "vote") == 1,
    };

    if (bases->len > 1 || first->learner != &tutti_learner_tree)
        return fit_mix(fit, bases, &settings, error);
    settings.depth = (guint)tutti_recipe_number(first, "depth", task);
    settings.min_leaf = (guint)tutti_recipe_number(first, "min-leaf", task);
    return tutti_forest_fit(fit, &settings, error);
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
             .min = 1, .max = TUTTI_MAX_BAGS},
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
