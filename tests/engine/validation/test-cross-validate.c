#include "engine/validation/request.h"

#include "engine/base/random.h"
#include "engine/model/predictor.h"
#include "engine/validation/cross-validate.h"
#include "support/support.h"

#define N_ROWS 90

/* Sorted by class, so that a row's number would tell its class. */
static TuttiPlan *
plan_sorted(gboolean numbered)
{
    g_autoptr(GString) text = g_string_new(numbered ? "n,a,b,y\n" : "a,b,y\n");
    g_auto(TuttiPlanRequest) request = {0};
    TuttiRandom random = {1};

    for (int row = 0; row < N_ROWS; row++) {
        int class_index = row / 30;
        double a = tutti_random_normal(&random) + class_index;

        if (numbered)
            g_string_append_printf(text, "%d,", row + 1);
        g_string_append_printf(text, "%f,%f,c%d\n", a, tutti_random_normal(&random), class_index);
    }
    request = request_new(text->str, TUTTI_TASK_CLASSIFICATION);
    return tutti_plan_new(&request, NULL, NULL);
}

static TuttiMember *
validate(const TuttiPlan *plan, const char *id, const char *name, int n_threads, GError **error)
{
    g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(tutti_learner_find(id, NULL), name);
    g_auto(TuttiValidated) result = {0};

    tutti_cross_validate(plan, recipe, 0, &(TuttiRun){.n_threads = n_threads}, &result, error);
    return g_steal_pointer(&result.member);
}

static void
assert_same(const TuttiMember *a, const TuttiMember *b)
{
    gsize size = sizeof(double) * N_ROWS * 3;

    g_assert_cmpmem(a->predictions.probabilities, size, b->predictions.probabilities, size);
}

static void
test_row_numbers_change_nothing(void)
{
    g_autoptr(TuttiPlan) plain = plan_sorted(FALSE);
    g_autoptr(TuttiPlan) numbered = plan_sorted(TRUE);

    for (const TuttiLearner *const *learner = tutti_learners(); *learner != NULL; learner++) {
        g_autoptr(TuttiMember) without = validate(plain, (*learner)->id, NULL, 0, NULL);
        g_autoptr(TuttiMember) with = validate(numbered, (*learner)->id, NULL, 0, NULL);

        assert_same(without, with);
    }
}

static void
test_name_and_threads_change_nothing(void)
{
    g_autoptr(TuttiPlan) plan = plan_sorted(FALSE);
    g_autoptr(TuttiMember) first = validate(plan, "bagging", NULL, 1, NULL);

    for (int n_threads = 2; n_threads <= 8; n_threads *= 2) {
        g_autoptr(TuttiMember) other = validate(plan, "bagging", "other", n_threads, NULL);

        g_assert_cmpstr(other->name, ==, "other");
        assert_same(first, other);
    }
}

/* Each row is a fold, and is predicted by the mean of the others; so it is by a linear model whose
 * one feature it alone has a value for. */
static void
test_held_out(void)
{
    static const double expected[] = {5, 14.0 / 3, 4, 7.0 / 3};
    g_auto(TuttiPlanRequest) request =
        request_new("x,y\na,1\nb,2\nc,4\nd,9\ne,\n", TUTTI_TASK_REGRESSION);
    g_autoptr(TuttiPlan) plan = NULL;
    g_autoptr(TuttiMember) mean = NULL;
    g_autoptr(TuttiMember) linear = NULL;

    g_hash_table_insert(request.feature_choices, "x", GINT_TO_POINTER(TRUE));
    plan = tutti_plan_new(&request, NULL, NULL);
    mean = tutti_train_mean(plan);
    linear = validate(plan, "linear", NULL, 0, NULL);
    for (gsize row = 0; row < 4; row++) {
        g_assert_cmpfloat_with_epsilon(mean->predictions.values[row], expected[row], 1e-12);
        g_assert_cmpfloat_with_epsilon(linear->predictions.values[row], expected[row], 1e-6);
    }
    g_assert_false(tutti_member_predicts(linear, 4));
}

/* With three rows, an L2 penalty of 1 shrinks the slope of y = 2x to 3/4 of itself. */
static void
test_test_file_and_refit(void)
{
    g_auto(TuttiPlanRequest) request =
        request_new("x,y\n10,20\n20,40\n30,60\n", TUTTI_TASK_REGRESSION);
    g_auto(TuttiPlanRequest) test = request_new("x,y\n40,0\n20,5\n", TUTTI_TASK_REGRESSION);
    g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(tutti_learner_find("linear", NULL), NULL);
    g_autoptr(TuttiPlan) folded = tutti_plan_new(&request, NULL, NULL);
    g_autoptr(TuttiPlan) plan = NULL;
    g_autoptr(TuttiMember) scored = NULL;
    g_auto(TuttiSplit) whole = tutti_plan_whole(folded);
    g_autoptr(TuttiModel) model = tutti_split_fit(folded, &whole, recipe, NULL, NULL);
    g_autoptr(TuttiPredictor) predictor =
        tutti_predictor_new_for_model("linear", folded->schema, model);
    g_autoptr(TuttiMember) refitted = NULL;

    request.test = test.table;
    request.test_target = test.target;
    plan = tutti_plan_new(&request, NULL, NULL);
    scored = validate(plan, "linear", NULL, 0, NULL);
    refitted = tutti_predictor_predict_table(predictor, test.table, NULL, NULL, NULL);
    g_assert_cmpuint(scored->predictions.n_rows, ==, 2);
    g_assert_cmpfloat_with_epsilon(scored->predictions.values[0], 70, 1e-4);
    g_assert_cmpfloat_with_epsilon(scored->predictions.values[1], 40, 1e-4);
    g_assert_cmpfloat_with_epsilon(refitted->predictions.values[0], 70, 1e-4);
}

static void
test_too_little(void)
{
    static const char *const cases[][2] = {
        {"x,y\n1.5,a\n", "at least two rows"},
        {"x,y\n1.5,a\n2.5,a\n0.5,a\n", "only one class"},
        {"x,y\n7,a\n7,b\n7,a\n", "no column to learn from"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TuttiPlanRequest) request = request_new(cases[i][0], TUTTI_TASK_CLASSIFICATION);
        g_autoptr(TuttiPlan) plan = tutti_plan_new(&request, NULL, NULL);
        g_autoptr(GError) error = NULL;

        g_assert_null(validate(plan, "linear", NULL, 0, &error));
        support_assert_contains(error->message, cases[i][1]);
    }
}

static void
test_class_of_one_row(void)
{
    g_auto(TuttiPlanRequest) request = request_new(
        "x,y\n1.1,a\n1.2,a\n1.3,a\n1.4,a\n1.5,a\n1.6,a\n9.5,b\n", TUTTI_TASK_CLASSIFICATION);
    g_autoptr(TuttiPlan) plan = tutti_plan_new(&request, NULL, NULL);

    support_assert_note(plan->notes, 0, "too few to learn it well: “b”");
    for (const TuttiLearner *const *learner = tutti_learners(); *learner != NULL; learner++) {
        g_autoptr(TuttiMember) member = validate(plan, (*learner)->id, NULL, 0, NULL);

        g_assert_cmpint(member->predictions.labels[6], ==, 0);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cross-validate/row-numbers-change-nothing", test_row_numbers_change_nothing);
    g_test_add_func("/cross-validate/name-and-threads-change-nothing",
                    test_name_and_threads_change_nothing);
    g_test_add_func("/cross-validate/held-out", test_held_out);
    g_test_add_func("/cross-validate/test-file-and-refit", test_test_file_and_refit);
    g_test_add_func("/cross-validate/too-little", test_too_little);
    g_test_add_func("/cross-validate/class-of-one-row", test_class_of_one_row);
    return g_test_run();
}
