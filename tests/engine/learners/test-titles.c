#include "engine/learners/presets.h"
#include "engine/learners/titles.h"
#include "support/support.h"

/* `text` is such as "tree tree-2 depth=3": a learner, a name, and settings. */
static TuttiRecipe *
parse_recipe(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    TuttiRecipe *recipe =
        tutti_recipe_new(tutti_learner_find(words[0], NULL), g_strdelimit(words[1], "_", ' '));

    recipe->n_trials = strstr(recipe->name, "-tuned") != NULL;
    for (guint i = 2; words[i] != NULL; i++) {
        g_auto(GStrv) setting = g_strsplit(words[i], "=", 2);

        g_assert_true(tutti_recipe_set(recipe, setting[0], setting[1], NULL));
    }
    return recipe;
}

/* Lists are joined by “|”. `imported` may be NULL. */
static void
assert_titles(const char *imported, const char *listed, const char *expected)
{
    g_autoptr(GPtrArray) recipes =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free);
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    g_auto(GStrv) texts = g_strsplit(listed, "|", -1);
    g_autofree char *joined = NULL;

    if (imported != NULL)
        g_ptr_array_add(titles, (gpointer)imported);
    for (guint i = 0; texts[i] != NULL; i++)
        g_ptr_array_add(recipes, parse_recipe(texts[i]));
    tutti_recipes_add_titles(recipes, TUTTI_TASK_CLASSIFICATION, titles);
    g_ptr_array_add(titles, NULL);
    joined = g_strjoinv("|", (char **)titles->pdata);
    g_assert_cmpstr(joined, ==, expected);
}

static void
test_names(void)
{
    assert_titles(NULL, "forest forest trees=7|tree tree-trained|tree mine|svm forest-2",
                  "Random forest|Decision tree|mine|forest-2");
    assert_titles(NULL, "linear linear-tuned-log log-target=on|tree mine-tuned|tree back-log",
                  "Linear model, tuned, log target|mine, tuned|back-log");
}

static void
test_settings_that_differ(void)
{
    assert_titles(NULL, "tree tree|tree tree-2 depth=3|tree tree-3 depth=3 min-leaf=9",
                  "Decision tree|Decision tree, depth 3|Decision tree, depth 3, rows per leaf 9");
    assert_titles(NULL, "tree tree depth=2 min-leaf=9|tree tree-2 depth=3 min-leaf=8",
                  "Decision tree, depth 2|Decision tree, depth 3");
    assert_titles(NULL, "linear linear|linear linear-2 l2=50",
                  "Linear model|Linear model, L2 penalty 50");
    assert_titles(NULL, "bagging bagging tree.depth=1|bagging bagging-2 base=bayes+linear",
                  "Bagging, depth 1|Bagging, Naive Bayes + Linear model");
}

static void
test_titles_are_unique(void)
{
    assert_titles(NULL, "tree tree|tree tree-2", "Decision tree|Decision tree, tree-2");
    assert_titles("AdaBoost", "adaboost adaboost", "AdaBoost|AdaBoost, adaboost");
    assert_titles(NULL, "tree tree|svm Decision_tree", "Decision tree, tree|Decision tree");
}

static void
test_every_preset_member_has_a_title(void)
{
    static const char *const classes[] = {"no", "yes", NULL};

    for (gsize n_rows = 100; n_rows <= 100000; n_rows *= 10) {
        g_autoptr(TuttiTarget) target = tutti_target_new("y", n_rows, classes);
        g_autoptr(TuttiDataset) dataset = tutti_dataset_new_empty(n_rows, 0, target);

        target->n_known = n_rows;
        for (TuttiPreset preset = 0; preset <= TUTTI_PRESET_THOROUGH; preset++) {
            g_autoptr(GPtrArray) recipes = tutti_preset_list_recipes(preset, dataset);

            for (guint i = 0; i < recipes->len; i++)
                g_assert_cmpstr(tutti_recipe_title(recipes->pdata[i]), !=,
                                ((TuttiRecipe *)recipes->pdata[i])->name);
        }
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/titles/names", test_names);
    g_test_add_func("/titles/settings-that-differ", test_settings_that_differ);
    g_test_add_func("/titles/unique", test_titles_are_unique);
    g_test_add_func("/titles/presets", test_every_preset_member_has_a_title);
    return g_test_run();
}
