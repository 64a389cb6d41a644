#include "engine/learners/generated.h"

#include "engine/learners/svm-sample.h"
#include "support/support.h"

static void
test_sample_keeps_rare_class(void)
{
    g_autoptr(TuttiDataset) dataset = generated_dataset(5000, 3, 1);
    g_autoptr(TuttiRecipe) recipe = generated_recipe("svm", "max-rows=100");
    TuttiFit fit = {dataset, {NULL, 5000}, NULL, recipe};
    g_auto(TuttiSvmSample) sample = {0};
    g_autoptr(TuttiModel) model = NULL;

    for (gsize row = 0; row < 5000; row++)
        generated_set_truth(dataset->target, row, row == 17 ? 2 : row % 4 == 0);
    sample = tutti_svm_sample_new(&fit, 100);
    g_assert_cmpuint(sample.n_present, ==, 3);
    g_assert_cmpuint(sample.starts[1], ==, 75);
    g_assert_cmpuint(sample.starts[2], ==, 100);
    g_assert_cmpuint(sample.rows[sample.copies[100]], ==, 17);

    model = tutti_model_fit(&fit, NULL);
    g_assert_cmpuint(model->notes->len, ==, 1);
    support_assert_contains(model->notes->pdata[0], "sample of 100 rows");
}

/* Of the rows given a chance near p, about that share must be of the class. */
static void
test_calibrated(void)
{
    g_autoptr(TuttiDataset) dataset = generated_dataset(5000, 2, 2);
    g_autoptr(TuttiRecipe) recipe = generated_recipe("svm", "");
    g_autofree double *out = NULL;
    double promised[2] = {0}, found[2] = {0}, counts[2] = {0};

    for (gsize row = 0; row < 5000; row += 5)
        dataset->target->classes[row] ^= 1;
    out = generated_predict(&(TuttiFit){dataset, {NULL, 1000}, NULL, recipe});
    for (gsize row = 1000; row < 5000; row++) {
        int half = out[2 * row + 1] > 0.5;

        promised[half] += out[2 * row + 1];
        found[half] += dataset->target->classes[row];
        counts[half]++;
    }
    for (int half = 0; half < 2; half++)
        g_assert_cmpfloat_with_epsilon(promised[half] / counts[half], found[half] / counts[half],
                                       0.06);
}

static gpointer
cancel_soon(gpointer cancellable)
{
    g_usleep(G_USEC_PER_SEC / 10);
    g_cancellable_cancel(cancellable);
    return NULL;
}

/* Left to finish, this fit would take hours. Its data is freed while libsvm still runs. */
static void
test_cancel_inside_libsvm(void)
{
    g_autoptr(TuttiDataset) dataset = generated_dataset(100000, 0, 3);
    g_autoptr(TuttiRecipe) recipe = generated_recipe("svm", "max-rows=100000 cost=10000");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    GThread *thread = g_thread_new("cancel", cancel_soon, cancellable);
    TuttiRun run = {cancellable};

    g_assert_null(
        tutti_model_fit(&(TuttiFit){dataset, {NULL, 100000}, NULL, recipe, 0, &run}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_thread_join(thread);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/svm/sample-keeps-rare-class", test_sample_keeps_rare_class);
    g_test_add_func("/svm/calibrated", test_calibrated);
    g_test_add_func("/svm/cancel-inside-libsvm", test_cancel_inside_libsvm);
    return g_test_run();
}
