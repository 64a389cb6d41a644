/* The expected values are scikit-learn 1.9's, on the numbers standardised and the category one-hot
 * encoded. */
#include "engine/learners/generated.h"

#define N_ROWS 12

static const double values[] = {3.1, 7.9, 1, 6.8, 9.4, 5.2, 3.9, 9.9, 3.3, 6, 9.1, 4};
static const double three_classes[] = {0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 2, 0};
static const double two_classes[] = {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0};
static const double weights[] = {1, 2, 1, 3, 1, 1, 2, 1, 1, 1, 2, 1};

static double *
predict(const char *learner, const double *truths, guint n_classes, const double *row_weights)
{
    static const double numbers[][N_ROWS] = {
        {1.2, 3.4, 0.5, 2.2, 4.1, 2.9, 0.9, 3.8, 1.7, 2.6, 4.6, 0.3},
        {10, 14, 9, 20, 17, 11, 15, 19, 12, 13, 16, 18},
        {0, 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0},
    };
    static const gint32 codes[] = {0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 0};
    g_autoptr(TuttiTarget) target = generated_target(N_ROWS, n_classes);
    g_autoptr(TuttiDataset) dataset = tutti_dataset_new_empty(N_ROWS, 4, target);
    g_autoptr(TuttiRecipe) recipe = generated_recipe(learner, "");

    for (guint f = 0; f < 3; f++)
        memcpy(generated_numbers(dataset, f), numbers[f], sizeof numbers[f]);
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

    assert_close(out, (double[]){2.919238, 7.848544, 1.332297}, 3, 1e-5);
}

static void
test_logistic(void)
{
    g_autofree double *two = predict("linear", two_classes, 2, weights);
    g_autofree double *three = predict("linear", three_classes, 3, weights);

    assert_close(two, (double[]){0.988510, 0.011490, 0.351598, 0.648402}, 4, 5e-4);
    assert_close(three, (double[]){0.666802, 0.006928, 0.326271, 0.094697, 0.730520, 0.174784}, 6,
                 5e-4);
}

/* GaussianNB on the first two features times CategoricalNB on the others. */
static void
test_bayes(void)
{
    g_autofree double *out = predict("bayes", three_classes, 3, weights);

    assert_close(out, (double[]){0.947708, 0, 0.052292}, 3, 1e-5);
    assert_close(out + 9 * 3, (double[]){0.413811, 0.002220, 0.583969}, 3, 1e-5);
}

static void
test_svr(void)
{
    g_autofree double *out = predict("svm", values, 0, NULL);

    assert_close(out, (double[]){3.372716, 7.737787, 2.521861}, 3, 5e-3);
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
