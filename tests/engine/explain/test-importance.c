#include "engine/analysis/edits.h"
#include "engine/analysis/explain.h"
#include "engine/base/random.h"
#include "support/support.h"

enum {
    STRONG,
    WEAK,
    KIND,
    NOISE,
    MANY_LEVELS,
    N_COLUMNS
};

/* y = 3 × strong + weak + 2 × kind + noise, where the first two are standard normal and `kind` is a
 * coin. The last two columns have no part in it. */
static TuttiAnalysis *
analyse(const char *learner, guint n_rows, gboolean as_classes, guint64 seed)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(GString) text = g_string_new("strong,weak,kind,noise,town,y\n");
    TuttiRecipe *recipe = tutti_recipe_new(tutti_learner_find(learner, NULL), NULL);
    TuttiRandom random = {seed};

    for (guint i = 0; i < n_rows; i++) {
        double strong = tutti_random_normal(&random), weak = tutti_random_normal(&random);
        guint kind = tutti_random_below(&random, 2), town = tutti_random_below(&random, 40);
        double noise = tutti_random_normal(&random),
               y = 3 * strong + weak + 2 * kind + tutti_random_normal(&random) / 2;

        g_string_append_printf(text, "%.4f,%.4f,%c,%.4f,t%u,%.4f\n", strong, weak, 'a' + kind,
                               noise, town, as_classes ? y > 1 : y);
    }
    settings->data = support_read_text("known.csv", text->str);
    tutti_edit_target(settings, "y", as_classes ? TUTTI_TASK_CLASSIFICATION : TUTTI_TASK_REGRESSION,
                      NULL);
    tutti_recipe_set(recipe, "trees", "30", NULL);
    g_ptr_array_add(settings->recipes, recipe);
    return support_analyse(settings, NULL);
}

static const TuttiImportance *
measure(const TuttiAnalysis *analysis)
{
    return tutti_entry_measure_importance(analysis, analysis->comparison->recommended, NULL, NULL);
}

/* Shuffling a term of a true model adds twice its variance to the MSE. */
static void
test_rises_are_twice_the_variance(void)
{
    g_autoptr(TuttiAnalysis) analysis = analyse("linear", 4000, FALSE, 1);
    const TuttiImportance *found = measure(analysis);
    const double wanted[N_COLUMNS] = {18, 2, 2, 0, 0};

    g_assert_cmpfloat_with_epsilon(
        found->error, analysis->comparison->recommended->scores.of[TUTTI_METRIC_MSE], 1e-9);
    for (guint i = 0; i < N_COLUMNS; i++)
        g_assert_cmpfloat_with_epsilon(found->rises[i], wanted[i], 0.07 * wanted[i] + 0.01);
    /* A row's rise is 18 χ² + a little, with a standard deviation of 18 √2. */
    g_assert_cmpfloat_with_epsilon(found->margins[STRONG], 1.96 * 18 * G_SQRT2 / sqrt(4000), 0.1);
}

/* A forest splits on the idle columns all the time, but they do not help it on new rows. */
static void
test_forest_finds_the_causes(void)
{
    for (int as_classes = 0; as_classes <= 1; as_classes++) {
        g_autoptr(TuttiAnalysis) analysis = analyse("forest", 600, as_classes, 2);
        const TuttiImportance *found = measure(analysis);
        TuttiMetric metric = as_classes ? TUTTI_METRIC_BRIER : TUTTI_METRIC_MSE;

        g_assert_cmpfloat_with_epsilon(found->error,
                                       analysis->comparison->recommended->scores.of[metric], 1e-9);
        g_assert_cmpuint(found->order[0], ==, STRONG);
        for (guint i = 0; i < NOISE; i++) {
            g_assert_true(tutti_importance_is_clear(found, i));
            g_assert_cmpfloat(fmax(found->rises[NOISE], found->rises[MANY_LEVELS]), <,
                              found->rises[i] / 3);
        }
    }
}

static void
test_noise_is_rarely_clear(void)
{
    guint n_clear = 0;

    for (guint seed = 0; seed < 60; seed++) {
        g_autoptr(TuttiAnalysis) analysis = analyse("linear", 200, FALSE, 100 + seed);

        n_clear += tutti_importance_is_clear(measure(analysis), NOISE) +
                   tutti_importance_is_clear(measure(analysis), MANY_LEVELS);
    }
    g_test_message("%u of 120", n_clear);
    g_assert_cmpuint(n_clear, <=, 9);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/importance/known-rises", test_rises_are_twice_the_variance);
    g_test_add_func("/importance/forest", test_forest_finds_the_causes);
    g_test_add_func("/importance/noise", test_noise_is_rarely_clear);
    return g_test_run();
}
