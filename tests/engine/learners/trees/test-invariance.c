/* What must not change a model. The data is large enough for threads to share a tree. */
#include "trial.h"

#include "engine/base/machine.h"

#define N_ROWS 20000

static const char *const recipes[] = {
    "tree depth=12",
    "forest trees=3 depth=14",
    "adaboost trees=3",
    "gradient-boost trees=3 row-share=0.8",
    "xgb trees=2 l1=1 feature-share=0.6",
    "lgbm trees=4 rate=0.5 goss=on early-stopping=on",
};

static double *
outcome(const TuttiDataset *dataset, const char *settings, TuttiFit fit, int n_threads)
{
    TuttiRun run = {.n_threads = n_threads};
    g_autoptr(TuttiModel) model = NULL;

    fit.run = &run;
    model = trial_try(dataset, settings, fit, NULL);
    return trial_predict(model, dataset);
}

static void
test_threads_and_vectors(void)
{
    gboolean has_vectors = tutti_vectors_enabled;

    for (guint n_classes = 0; n_classes <= 3; n_classes += n_classes == 0 ? 2 : 1) {
        g_autoptr(TuttiDataset) dataset = trial_dataset(N_ROWS, n_classes, TRUE);

        for (gsize i = 0; i < G_N_ELEMENTS(recipes); i++) {
            g_autofree double *expected = outcome(dataset, recipes[i], (TuttiFit){0}, 1);
            g_autofree double *shared = outcome(dataset, recipes[i], (TuttiFit){0}, 7);
            g_autofree double *portable = NULL;

            tutti_vectors_enabled = FALSE;
            portable = outcome(dataset, recipes[i], (TuttiFit){0}, 2);
            tutti_vectors_enabled = has_vectors;
            trial_assert_close(shared, expected, N_ROWS * MAX(n_classes, 1), 0);
            trial_assert_close(portable, expected, N_ROWS * MAX(n_classes, 1), 0);
        }
    }
}

static void
test_rows_without_weight(void)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(900, 0, TRUE);
    double weights[900];
    guint32 rows[300];

    for (guint32 row = 0; row < 900; row++) {
        weights[row] = row % 3 == 2;
        rows[row / 3] = row;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(recipes); i++) {
        g_autofree double *without =
            outcome(dataset, recipes[i], (TuttiFit){.rows = {rows, 300}}, 1);
        g_autofree double *with = outcome(dataset, recipes[i], (TuttiFit){.weights = weights}, 1);

        trial_assert_close(with, without, 900, 0);
    }
}

static void
test_unit_of_the_target(void)
{
    const char *const unpenalised[] = {"tree", "adaboost trees=4", "xgb trees=4", "lgbm trees=4"};

    for (gsize i = 0; i < 2 * G_N_ELEMENTS(unpenalised); i++) {
        g_autoptr(TuttiDataset) dataset = trial_dataset(500, 0, TRUE);
        g_autofree double *expected = outcome(dataset, unpenalised[i / 2], (TuttiFit){0}, 1);
        g_autofree double *scaled = NULL;
        double unit = i % 2 == 0 ? 0x1p200 : 0x1p-200;

        for (gsize row = 0; row < 500; row++) {
            dataset->target->values[row] *= unit;
            expected[row] *= unit;
        }
        scaled = outcome(dataset, unpenalised[i / 2], (TuttiFit){0}, 1);
        trial_assert_close(scaled, expected, 500, 0);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/invariance/threads-and-vectors", test_threads_and_vectors);
    g_test_add_func("/invariance/rows-without-weight", test_rows_without_weight);
    g_test_add_func("/invariance/unit-of-the-target", test_unit_of_the_target);
    return g_test_run();
}
