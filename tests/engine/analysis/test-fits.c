#include "engine/analysis/edits.h"
#include "engine/analysis/examples.h"
#include "engine/analysis/predictors.h"
#include "support/support.h"

static TuttiSettings *
load(const char *example)
{
    return tutti_example_load(tutti_example_find(example, NULL), NULL, NULL);
}

static void
test_going_back_trains_nothing(void)
{
    g_autoptr(TuttiSettings) settings = load("cars");
    g_autoptr(TuttiAnalysis) first = support_analyse(settings, NULL);
    g_autoptr(TuttiAnalysis) other = NULL, again = NULL;

    tutti_edit_target(settings, "weight_lb", TUTTI_TASK_GUESS, NULL);
    g_assert_true(tutti_recipe_set(settings->recipes->pdata[1], "depth", "2", NULL));
    other = support_analyse(settings, first);
    again = support_analyse(first->settings, other);
    for (guint i = 0; i < first->trained->len; i++) {
        g_assert_true(other->trained->pdata[i] != first->trained->pdata[i]);
        g_assert_true(again->trained->pdata[i] == first->trained->pdata[i]);
    }
}

static void
test_another_dataset_empties_the_cache(void)
{
    g_autoptr(TuttiSettings) cars = load("cars"), penguins = load("penguins");
    g_autoptr(TuttiAnalysis) first = support_analyse(cars, NULL);
    g_autoptr(TuttiAnalysis) other = support_analyse(penguins, first);

    g_assert_null(tutti_fit_cache_find(other->fits, first->plan, cars->recipes->pdata[0]));
}

static void
assert_fold_model_predicted_its_rows(const TuttiTrained *trained, guint index)
{
    g_auto(TuttiSplit) split = tutti_plan_split(trained->plan, index);
    g_autoptr(TuttiModel) model = tutti_trained_dup_fold_model(trained, index, NULL, NULL);
    g_autofree double *out = g_new(double, split.held_out.n);

    tutti_model_predict(model, trained->plan->scored, split.held_out, out, NULL, NULL);
    for (gsize i = 0; i < split.held_out.n; i++)
        g_assert_cmpfloat(out[i], ==,
                          trained->member->predictions.values[tutti_rows_at(split.held_out, i)]);
}

static void
test_dropped_fold_models_come_back_alike(void)
{
    g_autoptr(TuttiSettings) settings = load("cars");
    g_autoptr(TuttiAnalysis) analysis = support_analyse(settings, NULL);

    for (guint i = 0; i < analysis->trained->len; i++) {
        TuttiTrained *trained = analysis->trained->pdata[i];
        g_autoptr(TuttiModel) kept = tutti_trained_dup_fold_model(trained, 3, NULL, NULL);
        g_autoptr(TuttiModel) same = tutti_trained_dup_fold_model(trained, 3, NULL, NULL);
        g_autoptr(TuttiModel) rebuilt = NULL;

        g_assert_true(same == kept);
        assert_fold_model_predicted_its_rows(trained, 3);
        tutti_trained_trim(trained, 0);
        rebuilt = tutti_trained_dup_fold_model(trained, 3, NULL, NULL);
        g_assert_true(rebuilt != kept);
        assert_fold_model_predicted_its_rows(trained, 3);
    }
}

/* An L2 penalty of 1 on three standardised rows shrinks the slope of y = 2x to 3/4 of itself, so
 * `linear` gives 40 + 1.5 × 20 = 70 at x = 40, where the tree gives 60. */
static void
test_predictor_outlives_its_analysis(void)
{
    TuttiSettings *settings = tutti_settings_new();
    g_autoptr(TuttiTable) rows = support_read_text("new.csv", "other,X\n1,40\n");
    g_autoptr(TuttiPredictor) predictor = NULL;
    g_autoptr(TuttiMember) answer = NULL;
    TuttiAnalysis *analysis;

    settings->data = support_read_text("line.csv", "x,y\n10,20\n20,40\n30,60\n");
    tutti_edit_target(settings, "y", TUTTI_TASK_REGRESSION, NULL);
    g_ptr_array_add(settings->recipes, tutti_recipe_new(tutti_learner_find("linear", NULL), NULL));
    g_ptr_array_add(settings->recipes, tutti_recipe_new(tutti_learner_find("tree", NULL), NULL));
    analysis = support_analyse(settings, NULL);
    g_assert_true(tutti_analysis_lacks_predictors(analysis));
    predictor = tutti_entry_dup_predictor(
        analysis, tutti_comparison_find(analysis->comparison, "average"), NULL, NULL);
    g_assert_false(tutti_analysis_lacks_predictors(analysis));
    tutti_analysis_unref(analysis);
    tutti_settings_free(settings);

    answer = tutti_predictor_predict_table(predictor, rows, NULL, NULL, NULL);
    g_assert_cmpfloat_with_epsilon(answer->predictions.values[0], 65, 1e-4);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fits/going-back", test_going_back_trains_nothing);
    g_test_add_func("/fits/another-dataset", test_another_dataset_empties_the_cache);
    g_test_add_func("/fits/dropped-fold-models", test_dropped_fold_models_come_back_alike);
    g_test_add_func("/fits/predictor-stands-alone", test_predictor_outlives_its_analysis);
    return g_test_run();
}
