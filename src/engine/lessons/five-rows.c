#include "engine/lessons/five-rows.h"

#include "engine/base/random.h"
#include "engine/learners/builtin.h"
#include "engine/learners/trees/boosted.h"
#include "engine/learners/trees/trees.h"

#define PLACES_A_ROW 50
#define SAMPLE_ROWS 40
/* So many more than a sample takes, that samples hardly share a row. */
#define POPULATION_ROWS 8000
#define SCORED_ROWS 200
#define NOISE 1.0

/* `n` rows evenly spaced from `first` to `last`. Their truth is the line through the five rows. */
static TuttiDataset *
make_rows(const TuttiFiveRows *self, gsize n, double first, double last)
{
    g_autoptr(TuttiTarget) target = tutti_target_new("y", n, NULL);
    TuttiDataset *dataset = tutti_dataset_new_empty(n, 1, target);
    double *x = tutti_dataset_keep(dataset, g_new(double, n));

    for (gsize i = 0; i < n; i++) {
        int left;

        x[i] = first + (last - first) * (double)i / (double)(n - 1);
        left = CLAMP((int)x[i], 1, TUTTI_FIVE_ROWS - 1);
        target->values[i] =
            self->values[left - 1] * (left + 1 - x[i]) + self->values[left] * (x[i] - left);
    }
    target->n_known = n;
    dataset->features[0] = (TuttiFeature){g_strdup("x"), x};
    return dataset;
}

/* A bag keeps only how often it drew each row. Every order of those draws is as likely as any. */
static void
list_draws(const TuttiModel *model, guint bag, guint64 seed, guint32 *draws)
{
    guint32 counts[TUTTI_FIVE_ROWS];
    guint n = 0;

    model->klass->count_draws(model, bag, counts);
    for (guint32 row = 0; row < TUTTI_FIVE_ROWS; row++)
        for (guint32 i = 0; i < counts[row]; i++)
            draws[n++] = row;
    tutti_random_shuffle(&(TuttiRandom){tutti_seed_derive(~seed, bag)}, draws, n);
}

static gboolean
bag(TuttiFit fit, const TuttiDataset *places, TuttiFiveRowsFit *out, GError **error)
{
    g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(&tutti_learner_bagging, NULL);
    TuttiRows all = {.n = places->n_rows};
    g_autoptr(TuttiModel) model = NULL;

    tutti_recipe_set_number(recipe, "bags", TUTTI_FIVE_ROWS_MEMBERS);
    fit.recipe = recipe;
    model = tutti_model_fit(&fit, error);
    for (guint i = 0; model != NULL && i < TUTTI_FIVE_ROWS_MEMBERS; i++) {
        list_draws(model, i, fit.seed, out->bags[i].draws);
        model->klass->predict_bag(model, i, places, all, out->bags[i].tree.at, fit.run);
    }
    return model != NULL &&
           tutti_model_predict(model, places, all, out->average.at, fit.run, error);
}

static gboolean
boost(TuttiFit fit, const TuttiDataset *places, TuttiFiveRowsFit *out, GError **error)
{
    g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(&tutti_learner_gradient_boost, NULL);
    g_autoptr(TuttiModel) model = NULL;
    g_autoptr(TuttiRouter) router = NULL;
    const TuttiBoosted *boosted;

    tutti_recipe_set_number(recipe, "trees", TUTTI_FIVE_ROWS_MEMBERS);
    tutti_recipe_set_number(recipe, "depth", 1);
    tutti_recipe_set_number(recipe, "rate", 1);
    fit.recipe = recipe;
    model = tutti_model_fit(&fit, error);
    if (model == NULL)
        return FALSE;
    boosted = tutti_boosted_from_model(model);
    router = tutti_router_new(&boosted->ensemble, places, (TuttiRows){.n = places->n_rows});
    for (guint round = 0; round <= TUTTI_FIVE_ROWS_MEMBERS; round++) {
        TuttiBoostStep *step = &out->rounds[round];

        /* It stops early where no residual is left. */
        tutti_boosted_predict(boosted, MIN(round, boosted->n_rounds), router, step->sum.at,
                              fit.run);
        for (gsize i = 0; round > 0 && i < places->n_rows; i++)
            step->stump.at[i] = step->sum.at[i] - step[-1].sum.at[i];
        for (guint row = 0; row < TUTTI_FIVE_ROWS; row++) {
            step->residuals[row] = fit.dataset->target->values[row] -
                                   step->sum.at[row * PLACES_A_ROW + PLACES_A_ROW / 2];
            step->mse += step->residuals[row] * step->residuals[row] / TUTTI_FIVE_ROWS;
        }
    }
    return TRUE;
}

gboolean
tutti_five_rows_fit(const TuttiFiveRows *self, TuttiFiveRowsFit *fit, const TuttiRun *run,
                    GError **error)
{
    TuttiRun alone = tutti_run_quiet(run, 1);
    g_autoptr(TuttiDataset) rows = make_rows(self, TUTTI_FIVE_ROWS, 1, TUTTI_FIVE_ROWS);
    g_autoptr(TuttiDataset) places =
        make_rows(self, TUTTI_FIVE_ROWS_PLACES, 0.5, TUTTI_FIVE_ROWS + 0.5);
    TuttiFit request = {rows, {.n = TUTTI_FIVE_ROWS}, .seed = self->seed, .run = &alone};

    *fit = (TuttiFiveRowsFit){0};
    memcpy(fit->places.at, places->features[0].numbers, sizeof fit->places.at);
    return bag(request, places, fit, error) && boost(request, places, fit, error);
}

TuttiBiasVariance *
tutti_five_rows_measure(const TuttiFiveRows *self, const TuttiRun *run, GError **error)
{
    TuttiRun alone = tutti_run_quiet(run, 1);
    g_autoptr(TuttiDataset) population = make_rows(self, POPULATION_ROWS, 1, TUTTI_FIVE_ROWS);
    g_autoptr(TuttiDataset) line = make_rows(self, SCORED_ROWS, 1, TUTTI_FIVE_ROWS);
    TuttiRandom random = {self->seed};

    for (gsize i = 0; i < POPULATION_ROWS; i++)
        population->target->values[i] += NOISE * tutti_random_normal(&random);
    return tutti_bias_variance_new_sampled(
        &(TuttiPlan){.train = population, .scored = line, .seed = self->seed}, SAMPLE_ROWS, &alone,
        error);
}
