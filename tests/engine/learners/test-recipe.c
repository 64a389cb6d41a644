#include "engine/learners/generated.h"

#include "engine/base/error.h"
#include "support/support.h"

static void
test_initial_values_are_allowed(void)
{
    for (const TuttiLearner *const *learner = tutti_learners(); *learner != NULL; learner++) {
        g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(*learner, NULL);

        for (const TuttiParam *param = (*learner)->params; param->id != NULL; param++) {
            g_assert_nonnull(param->help);
            g_assert_true(tutti_recipe_set(recipe, param->id, param->initial, NULL));
            g_assert_true(param->initial_regression == NULL ||
                          tutti_recipe_set(recipe, param->id, param->initial_regression, NULL));
        }
    }
}

static void
test_refusals(void)
{
    static const char *const cases[][3] = {
        {"bags", "2.5", "whole number from 1 to 1000"},
        {"bags", "", "whole number"},
        {"sample", "0,5", "from 0.01 to 1, not “0,5”"},
        {"sample", "nan", "from 0.01 to 1"},
        {"vote", "loud", "hard, soft"},
        {"base", "svm+oak", "no learner “oak”"},
        {"base", "", "no learner"},
        {"base", "bagging", "inside itself"},
        {"tree.depth", "-1", "bagging.tree.depth must be a whole number"},
        {"tree.colour", "1", "depth, min-leaf"},
        {"svm.cost", "2", "does not train “svm”"},
        {"colour", "1", "base, bags, sample, vote"},
    };
    g_autoptr(TuttiRecipe) recipe = generated_recipe("bagging", "");

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_false(tutti_recipe_set(recipe, cases[i][0], cases[i][1], &error));
        g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_USAGE);
        support_assert_contains(error->message, cases[i][2]);
    }
    g_assert_cmpuint(g_hash_table_size(recipe->values), ==, 0);
}

static void
test_equality(void)
{
    g_autoptr(TuttiRecipe) plain = generated_recipe("bagging", "");
    g_autoptr(TuttiRecipe) spelled_out = generated_recipe("bagging", "bags=10");
    g_autoptr(TuttiRecipe) other = generated_recipe("bagging", "bags=11");

    g_assert_true(tutti_recipe_equal(plain, spelled_out));
    g_assert_false(tutti_recipe_equal(plain, other));
}

static void
test_bases_count_only_in_use(void)
{
    g_autoptr(TuttiRecipe) plain = generated_recipe("bagging", "");
    g_autoptr(TuttiRecipe) spelled_out = generated_recipe("bagging", "tree.depth=0");
    g_autoptr(TuttiRecipe) shallow = generated_recipe("bagging", "Tree.Depth=3");
    g_autoptr(TuttiRecipe) left = generated_recipe("bagging", "base=svm svm.cost=2 base=tree");
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_recipe_to_variant(left));
    g_autoptr(TuttiRecipe) restored = tutti_recipe_from_variant(stored, NULL);

    g_assert_true(tutti_recipe_equal(plain, spelled_out));
    g_assert_false(tutti_recipe_equal(plain, shallow));
    g_assert_true(tutti_recipe_equal(plain, left));
    g_assert_true(tutti_recipe_equal(plain, restored));
}

static void
test_variant(void)
{
    static const char *const damaged[] = {
        "5",
        "{'name': <'a'>, 'learner': <'oak'>, 'values': <@a{ss} {}>}",
        "{'name': <'a'>, 'learner': <'svm'>, 'values': <{'cost': '-1'}>}",
    };
    g_autoptr(TuttiRecipe) recipe =
        generated_recipe("bagging", "base=svm+bayes vote=hard svm.cost=3");
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_recipe_to_variant(recipe));
    g_autoptr(TuttiRecipe) restored = tutti_recipe_from_variant(stored, NULL);

    g_assert_true(tutti_recipe_equal(recipe, restored));
    for (gsize i = 0; i < G_N_ELEMENTS(damaged); i++) {
        g_autoptr(GVariant) variant = g_variant_parse(NULL, damaged[i], NULL, NULL, NULL);
        g_autoptr(GError) error = NULL;

        g_assert_null(tutti_recipe_from_variant(variant, &error));
        g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_INPUT);
    }
}

static void
test_wrong_task(void)
{
    g_autoptr(TuttiDataset) dataset = generated_dataset(20, 0, 1);
    g_autoptr(TuttiRecipe) recipe = generated_recipe("bagging", "base=linear+bayes");
    g_autoptr(GError) error = NULL;

    g_assert_null(tutti_model_fit(&(TuttiFit){dataset, {NULL, 20}, NULL, recipe}, &error));
    support_assert_contains(error->message, "“bayes” predicts only classes");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/recipe/initial-values-are-allowed", test_initial_values_are_allowed);
    g_test_add_func("/recipe/refusals", test_refusals);
    g_test_add_func("/recipe/equality", test_equality);
    g_test_add_func("/recipe/bases-count-only-in-use", test_bases_count_only_in_use);
    g_test_add_func("/recipe/variant", test_variant);
    g_test_add_func("/recipe/wrong-task", test_wrong_task);
    return g_test_run();
}
