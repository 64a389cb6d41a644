#include "engine/analysis/edits.h"

#include "engine/analysis/examples.h"
#include "support/support.h"

static TuttiSettings *
load(const char *example)
{
    return tutti_example_load(tutti_example_find(example, NULL), NULL, NULL);
}

static char *
member_names(const TuttiSettings *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiAnalysis) analysis =
        tutti_analysis_new(settings, NULL, NULL, NULL, NULL, &error);
    GString *names = g_string_new(NULL);

    g_assert_no_error(error);
    for (guint i = 0; i < analysis->members->len; i++)
        g_string_append_printf(names, "%s ", ((TuttiMember *)analysis->members->pdata[i])->name);
    return g_string_free(names, FALSE);
}

static void
test_number_target_drops_what_needs_classes(void)
{
    g_autoptr(TuttiSettings) settings = load("penguins");
    g_autoptr(TuttiRecipe) mix = tutti_recipe_new(tutti_learner_find("bagging", NULL), NULL);

    g_assert_true(tutti_recipe_set(mix, "base", "tree+bayes", NULL));
    g_ptr_array_set_size(settings->recipes, 2);
    tutti_edit_add_recipe(settings, mix);
    settings->metric = g_strdup("auc");
    settings->positive_class = g_strdup("Gentoo");
    settings->validation = TUTTI_VALIDATION_GROUPED;
    settings->fold_column = g_strdup("body_mass_g");

    tutti_edit_target(settings, "body_mass_g", TUTTI_TASK_GUESS, NULL);

    g_autofree char *names = member_names(settings);

    g_assert_cmpstr(names, ==, "tree bagging ");
    g_assert_null(settings->positive_class);
    g_assert_cmpint(settings->validation, ==, TUTTI_VALIDATION_AUTO);
    g_assert_null(settings->metric);
}

static void
test_target_and_back_loses_nothing(void)
{
    g_autoptr(TuttiSettings) settings = load("penguins");
    g_autoptr(TuttiRecipe) mix = tutti_recipe_new(tutti_learner_find("bagging", NULL), NULL);
    static const char *const expected[] = {"bayes", "tree", "adaboost", "lgbm", "bagging"};

    g_assert_true(tutti_recipe_set(mix, "base", "tree+bayes", NULL));
    tutti_edit_add_recipe(settings, mix);
    tutti_edit_metric(settings, "auc");
    tutti_edit_positive_class(settings, "Gentoo");
    tutti_edit_feature(settings, "body_mass_g", FALSE);

    tutti_edit_target(settings, "body_mass_g", TUTTI_TASK_GUESS, NULL);
    tutti_edit_metric(settings, "mae");
    g_ptr_array_remove_index(settings->recipes, 1); /* The forest, which must not come back. */
    tutti_edit_target(settings, "bill_length_mm", TUTTI_TASK_GUESS, NULL);
    tutti_edit_target(settings, "species", TUTTI_TASK_GUESS, NULL);

    g_assert_cmpuint(settings->recipes->len, ==, G_N_ELEMENTS(expected));
    for (guint i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpstr(((TuttiRecipe *)settings->recipes->pdata[i])->name, ==, expected[i]);
    g_assert_true(tutti_recipe_equal(settings->recipes->pdata[4], mix));
    g_assert_cmpstr(settings->metric, ==, "auc");
    g_assert_cmpstr(settings->positive_class, ==, "Gentoo");
    g_assert_true(g_hash_table_contains(settings->feature_choices, "body_mass_g"));

    tutti_edit_target(settings, "body_mass_g", TUTTI_TASK_GUESS, NULL);
    g_assert_cmpstr(settings->metric, ==, "mae");
}

static void
test_class_target_keeps_the_metric(void)
{
    g_autoptr(TuttiSettings) settings = load("penguins");

    settings->metric = g_strdup("auc");
    tutti_edit_target(settings, "island", TUTTI_TASK_GUESS, NULL);
    g_assert_cmpstr(settings->metric, ==, "auc");
    g_assert_cmpuint(settings->recipes->len, ==, 5);
}

static void
test_remove_one_model_of_a_file(void)
{
    g_autoptr(TuttiSettings) settings = load("soft-vote");
    g_autoptr(TuttiAnalysis) analysis = tutti_analysis_new(settings, NULL, NULL, NULL, NULL, NULL);

    tutti_edit_remove_member(settings, analysis, 1);

    g_autofree char *names = member_names(settings);

    g_assert_cmpstr(names, ==, "A C ");
}

static void
test_remove_two_models_at_once(void)
{
    g_autoptr(TuttiSettings) settings = load("soft-vote");
    g_autoptr(TuttiAnalysis) analysis = tutti_analysis_new(settings, NULL, NULL, NULL, NULL, NULL);

    tutti_edit_remove_member(settings, analysis, 0);
    tutti_edit_remove_member(settings, analysis, 2);

    g_autofree char *names = member_names(settings);

    g_assert_cmpstr(names, ==, "B ");
}

static void
test_bias_variance_ends_with_the_last_trained_model(void)
{
    g_autoptr(TuttiSettings) settings = load("penguins");
    g_autoptr(TuttiSettings) example = load("penguins");

    settings->with_bias_variance = TRUE;
    g_ptr_array_set_size(example->recipes, 2); /* bayes and tree: neither is bagged. */
    tutti_edit_set_recipes(settings, example->recipes);
    g_assert_true(settings->with_bias_variance);

    g_ptr_array_set_size(example->recipes, 0);
    tutti_edit_set_recipes(settings, example->recipes);
    g_assert_false(settings->with_bias_variance);
}

static TuttiTable *
read_long_table(void)
{
    g_autoptr(GString) text = g_string_new("id,model,target,prediction\n");

    for (const char *model = "ABC"; *model != '\0'; model++)
        for (int row = 0; row < 20; row++)
            g_string_append_printf(text, "r%d,%c,%d.5,%d.25\n", row, *model, row, row + *model % 4);
    return support_read_text("long.csv", text->str);
}

static void
test_parts_of_a_long_table(void)
{
    g_autoptr(TuttiSettings) first = tutti_settings_new();
    g_autoptr(TuttiTable) table = read_long_table();

    tutti_edit_add_outputs(first, table, NULL);

    g_autoptr(TuttiAnalysis) analysis = tutti_analysis_new(first, NULL, NULL, NULL, NULL, NULL);
    g_autoptr(TuttiSettings) settings = tutti_settings_copy(analysis->settings);

    tutti_edit_set_roles(settings, ((TuttiOutputs *)settings->outputs->pdata[0])->table,
                         analysis->join->roles->pdata[0]);
    tutti_edit_remove_member(settings, analysis, 1);

    g_autofree char *after_removing = member_names(settings);

    tutti_edit_add_outputs(settings, table, NULL);

    g_autofree char *after_adding_again = member_names(settings);

    g_assert_cmpstr(after_removing, ==, "A C ");
    g_assert_cmpstr(after_adding_again, ==, "A B C ");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edits/number-target", test_number_target_drops_what_needs_classes);
    g_test_add_func("/edits/target-and-back", test_target_and_back_loses_nothing);
    g_test_add_func("/edits/class-target", test_class_target_keeps_the_metric);
    g_test_add_func("/edits/remove-model", test_remove_one_model_of_a_file);
    g_test_add_func("/edits/remove-two-models", test_remove_two_models_at_once);
    g_test_add_func("/edits/bias-variance", test_bias_variance_ends_with_the_last_trained_model);
    g_test_add_func("/edits/long-table", test_parts_of_a_long_table);
    return g_test_run();
}
