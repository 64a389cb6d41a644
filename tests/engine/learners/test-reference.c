/* Against scikit-learn. tests/references/learners.py has its settings. */
#include "engine/learners/generated.h"
#include "references/learners.h"

#define N_ROWS 12

static const double values[] = {REFERENCE_SMALL_VALUES};
static const double three_classes[] = {REFERENCE_SMALL_THREE_CLASSES};
static const double two_classes[] = {REFERENCE_SMALL_TWO_CLASSES};
static const double weights[] = {REFERENCE_SMALL_WEIGHTS};

static double *
predict(const char *learner, const double *truths, guint n_classes, const double *row_weights)
{
    static const double numbers[] = {REFERENCE_SMALL_NUMBERS};
    static const gint32 codes[] = {REFERENCE_SMALL_CODES};
    g_autoptr(TuttiTarget) target = generated_target(N_ROWS, n_classes);
    g_autoptr(TuttiDataset) dataset = tutti_dataset_new_empty(N_ROWS, 4, target);
    g_autoptr(TuttiRecipe) recipe = generated_recipe(learner, "");

    for (guint f = 0; f < 3; f++)
        memcpy(generated_numbers(dataset, f), numbers + f * N_ROWS, N_ROWS * sizeof *numbers);
    memcpy(generated_codes(dataset, 3, 3), codes, sizeof codes);
    for (gsize row = 0; row < N_ROWS; row++)
        generated_set_truth(target, row, truths[row]);
    return generated_predict(&(TuttiFit){dataset, {NULL, N_ROWS}, row_weights, recipe});
}

static void
assert_close(const double *actual, const double *expected, gsize n, double epsilon)
{
    for (gsize i = 0; i < n; i++)
        g_assert_cmpfloat_with_epsilon(actual[i], expected[i], epsilon);
}

static void
test_ridge(void)
{
    g_autofree double *out = predict("linear", values, 0, weights);

    assert_close(out, (double[]){REFERENCE_RIDGE}, 3, 1e-5);
}

static void
test_logistic(void)
{
    g_autofree double *two = predict("linear", two_classes, 2, weights);
    g_autofree double *three = predict("linear", three_classes, 3, weights);

    assert_close(two, (double[]){REFERENCE_LOGISTIC_TWO}, 4, 5e-4);
    assert_close(three, (double[]){REFERENCE_LOGISTIC_THREE}, 6, 5e-4);
}

static void
test_bayes(void)
{
    g_autofree double *out = predict("bayes", three_classes, 3, weights);

    assert_close(out, (double[]){REFERENCE_BAYES_ROW_0}, 3, 1e-5);
    assert_close(out + 9 * 3, (double[]){REFERENCE_BAYES_ROW_9}, 3, 1e-5);
}

static void
test_svr(void)
{
    g_autofree double *out = predict("svm", values, 0, NULL);

    assert_close(out, (double[]){REFERENCE_SVR}, 3, 5e-3);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reference/ridge", test_ridge);
    g_test_add_func("/reference/logistic", test_logistic);
    g_test_add_func("/reference/bayes", test_bayes);
    g_test_add_func("/reference/svr", test_svr);
    return g_test_run();
}
