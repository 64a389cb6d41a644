#include "engine/base/random.h"
#include "engine/learners/generated.h"
#include "engine/learners/presets.h"
#include "engine/validation/tuning.h"

/* The truth is 1 or −1 by the first feature, under much noise: a full tree learns the noise. */
static TuttiDataset *
make_step(gsize n_rows)
{
    g_autoptr(TuttiTarget) target = generated_target(n_rows, 0);
    TuttiDataset *dataset = tutti_dataset_new_empty(n_rows, 1, target);
    double *x = generated_numbers(dataset, 0);
    TuttiRandom random = {1};

    for (gsize row = 0; row < n_rows; row++) {
        x[row] = tutti_random_normal(&random);
        generated_set_truth(target, row, (x[row] > 0 ? 1 : -1) + 2 * tutti_random_normal(&random));
    }
    return dataset;
}

static void
test_finds_better_settings(void)
{
    g_autoptr(TuttiDataset) dataset = make_step(2000);
    g_autoptr(TuttiRecipe) recipe = generated_recipe("tree", "min-leaf=1");
    g_autoptr(TuttiTuning) tuning = NULL;
    const TuttiTrial *trials;

    recipe->n_trials = 12;
    tuning = tutti_tuning_new(&(TuttiFit){dataset, {NULL, 2000}, NULL, recipe}, NULL);
    trials = (const TuttiTrial *)tuning->trials->data;
    g_assert_cmpuint(tuning->trials->len, ==, 12);
    /* The noise has a variance of 4, to which a full tree adds a sixth, with about 6 rows to a bin.
     */
    g_assert_cmpfloat(trials[0].error, >, 1.05 * trials[tuning->best].error);
    g_assert_cmpfloat_with_epsilon(trials[tuning->best].error, 4, 0.45);
    for (guint i = 1; i < 12; i++) {
        double depth = tutti_recipe_number(trials[i].recipe, "depth", TUTTI_TASK_REGRESSION);

        g_assert_true(depth >= 2 && depth <= 12);
    }
}

static void
test_sees_only_its_own_rows(void)
{
    g_autoptr(TuttiDataset) dataset = make_step(400);
    g_autoptr(TuttiRecipe) recipe = generated_recipe("lgbm", "trees=20");
    TuttiFit fit = {dataset, {NULL, 200}, NULL, recipe, .run = &(TuttiRun){.n_threads = 1}};
    g_autoptr(TuttiTuning) before = NULL, after = NULL;

    recipe->n_trials = 4;
    before = tutti_tuning_new(&fit, NULL);
    for (gsize row = 200; row < 400; row++)
        generated_set_truth(dataset->target, row, 1000);
    fit.run = &(TuttiRun){.n_threads = 3};
    after = tutti_tuning_new(&fit, NULL);
    for (guint i = 0; i < 4; i++)
        g_assert_cmpfloat(g_array_index(before->trials, TuttiTrial, i).error, ==,
                          g_array_index(after->trials, TuttiTrial, i).error);
}

/* Only the shape matters, so these tables have no cells. A value out of range would be fatal. */
static void
test_presets_suit_every_shape(void)
{
    static const guint shapes[][3] = {{1, 1, 0},       {30, 2, 2},      {2000, 1000, 0},
                                      {20000, 9, 100}, {3000000, 9, 2}, {500, 10000, 1000}};

    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
        TuttiTarget target = {.n_known = shapes[i][0],
                              .n_classes = shapes[i][2],
                              .task = shapes[i][2] > 0 ? TUTTI_TASK_CLASSIFICATION
                                                       : TUTTI_TASK_REGRESSION};
        TuttiDataset dataset = {shapes[i][0], shapes[i][1], .target = &target};

        for (TuttiPreset preset = 0; preset <= TUTTI_PRESET_THOROUGH; preset++) {
            g_autoptr(GPtrArray) recipes = tutti_preset_list_recipes(preset, &dataset);

            g_assert_cmpuint(recipes->len, ==, preset == TUTTI_PRESET_THOROUGH ? 9 : 5);
            for (guint r = 1; r < recipes->len; r++)
                g_assert_cmpfloat(tutti_recipe_estimate_work(recipes->pdata[r - 1], &dataset), <=,
                                  tutti_recipe_estimate_work(recipes->pdata[r], &dataset));
        }
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tuning/better-settings", test_finds_better_settings);
    g_test_add_func("/tuning/own-rows", test_sees_only_its_own_rows);
    g_test_add_func("/presets/every-shape", test_presets_suit_every_shape);
    return g_test_run();
}
