#include "engine/learners/generated.h"

#include "engine/base/machine.h"
#include "engine/base/random.h"
#include "engine/learners/svm-kernel.h"
#include "engine/learners/svm-sample.h"
#include "engine/learners/svm-table.h"
#include "support/support.h"

#include <math.h>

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
    support_assert_note(model->notes, 0, "sample of 100 rows");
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

enum {
    N_POINTS = 101,
    N_NUMBERS = 70,
    N_GROUPS = 3,
};

static TuttiSvmSpace
new_wide_space(guint32 *chosen, double *truths)
{
    static const TuttiEncoder encoder = {N_NUMBERS, N_GROUPS, 2 * N_GROUPS};
    TuttiSvmSpace space = {
        &encoder,
        {g_new(float, (gsize)N_POINTS *N_NUMBERS), g_new(gint32, (gsize)N_POINTS * N_GROUPS)},
        .gamma = 0.1,
        .cost = 2,
        .epsilon = 0.1};
    TuttiRandom random = {1};

    for (gsize i = 0; i < N_POINTS; i++) {
        for (gsize j = 0; j < N_NUMBERS; j++)
            space.points.numbers[i * N_NUMBERS + j] = (float)tutti_random_uniform(&random);
        for (gint32 g = 0; g < N_GROUPS; g++) {
            gint32 slot = (gint32)tutti_random_below(&random, 3);

            space.points.slots[i * N_GROUPS + g] = slot == 2 ? -1 : 2 * g + slot;
        }
        chosen[i] = N_POINTS - 1 - i;
        truths[N_POINTS - 1 - i] = space.points.numbers[i * N_NUMBERS] > 0.5 ? 1 : -1;
    }
    return space;
}

/* How much memory is free decides which way is taken, so the two must agree exactly. */
static void
test_table_changes_nothing(void)
{
    guint32 chosen[N_POINTS];
    double truths[N_POINTS], own[N_POINTS + 1], tabled[N_POINTS + 1];
    TuttiSvmSpace space = new_wide_space(chosen, truths);
    gboolean has_vectors = tutti_vectors_enabled;

    for (guint way = 0; way < 4; way++) {
        space.regression = way % 2 == 0;
        tutti_vectors_enabled = has_vectors && way >= 2;
        space.most_table_bytes = 0;
        g_assert_false(tutti_svm_table_pays(&space, N_POINTS));
        g_assert_true(tutti_svm_solve(&space, chosen, truths, N_POINTS, own + 1, own, NULL, NULL));
        space.most_table_bytes = 1e6;
        g_assert_true(tutti_svm_table_pays(&space, N_POINTS));
        g_assert_true(
            tutti_svm_solve(&space, chosen, truths, N_POINTS, tabled + 1, tabled, NULL, NULL));
        g_assert_cmpmem(own, sizeof own, tabled, sizeof tabled);
    }
    tutti_encoded_rows_clear(&space.points);
}

static double
square_distance(const TuttiEncodedRows *points, gsize a, gsize b)
{
    double sum = 0;

    for (gsize j = 0; j < N_NUMBERS; j++)
        sum += pow(points->numbers[a * N_NUMBERS + j] - points->numbers[b * N_NUMBERS + j], 2);
    for (gint32 slot = 0; slot < 2 * N_GROUPS; slot++)
        sum += (points->slots[a * N_GROUPS + slot / 2] == slot) !=
               (points->slots[b * N_GROUPS + slot / 2] == slot);
    return sum;
}

static void
test_kernel(void)
{
    guint32 chosen[N_POINTS];
    double truths[N_POINTS];
    TuttiSvmSpace space = new_wide_space(chosen, truths);
    g_auto(TuttiKernel) kernel = tutti_kernel_new(&space, (TuttiRows){chosen, N_POINTS});
    g_autofree float *fast = g_new(float, 2 * kernel.stride),
                     *portable = g_new(float, 2 * kernel.stride);
    TuttiRows rows = {(guint32[]){7, 3}, 2};
    gboolean has_vectors = tutti_vectors_enabled;

    tutti_vectors_enabled = FALSE;
    tutti_kernel_evaluate(&kernel, &space.points, rows, portable);
    tutti_vectors_enabled = has_vectors;
    tutti_kernel_evaluate(&kernel, &space.points, rows, fast);
    g_assert_cmpmem(fast, 2 * kernel.stride * sizeof *fast, portable,
                    2 * kernel.stride * sizeof *fast);
    for (gsize i = 0; i < N_POINTS; i++)
        g_assert_cmpfloat_with_epsilon(fast[kernel.stride + i],
                                       exp(-0.1 * square_distance(&space.points, 3, chosen[i])),
                                       1e-5);
    tutti_encoded_rows_clear(&space.points);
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
    g_test_add_func("/svm/table-changes-nothing", test_table_changes_nothing);
    g_test_add_func("/svm/kernel", test_kernel);
    g_test_add_func("/svm/calibrated", test_calibrated);
    g_test_add_func("/svm/cancel-inside-libsvm", test_cancel_inside_libsvm);
    return g_test_run();
}
