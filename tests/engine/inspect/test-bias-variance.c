#include "engine/base/error.h"
#include "engine/inspect/bias-variance.h"
#include "study-support.h"
#include "support/support.h"

#include <math.h>

static TuttiBiasVariance *
measure(TuttiPlan *plan, const char *extra, const TuttiBiasVariance *previous, int n_threads)
{
    g_autoptr(GPtrArray) extras = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free);
    g_autoptr(GError) error = NULL;
    TuttiBiasVariance *measured;

    if (extra != NULL)
        g_ptr_array_add(extras, support_recipe(extra));
    measured = tutti_bias_variance_new(plan, extras, previous, &(TuttiRun){.n_threads = n_threads},
                                       &error);
    g_assert_no_error(error);
    return measured;
}

static const TuttiDecomposition *
parts_of(const TuttiBiasVariance *measured)
{
    return (const TuttiDecomposition *)measured->parts->data;
}

static void
test_ensembles_help(gconstpointer n_classes)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(1000, GPOINTER_TO_UINT(n_classes));
    g_autoptr(TuttiBiasVariance) measured = measure(plan, "linear", NULL, 0);
    const TuttiDecomposition *parts = parts_of(measured);

    g_assert_cmpfloat(parts[TUTTI_SUBJECT_BAGGED_TREES].variance, <,
                      0.5 * parts[TUTTI_SUBJECT_DEEP_TREE].variance);
    g_assert_cmpfloat(parts[TUTTI_SUBJECT_BOOSTED_STUMPS].bias, <,
                      0.8 * parts[TUTTI_SUBJECT_STUMP].bias);
    g_assert_cmpuint(measured->parts->len, ==, 5);
    g_assert_cmpstr(tutti_bias_variance_title(measured, 4), ==, "Linear model");
    for (guint i = 0; i < measured->parts->len; i++) {
        g_assert_cmpfloat(parts[i].variance, >, 0);
        g_assert_cmpfloat_with_epsilon(parts[i].bias + parts[i].variance, parts[i].error, 1e-12);
    }
}

/* Boosted stumps can follow a sum of one-feature terms, so they leave the noise alone. A line
 * cannot follow sin(6a): on [0, 1) that leaves 0.522 − 0.351 = 0.171 of its variance. */
static void
test_known_function(void)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(5000, 0);
    g_autoptr(TuttiBiasVariance) measured = measure(plan, "linear", NULL, 0);
    double noise = SUPPORT_NOISE * SUPPORT_NOISE;

    g_assert_cmpfloat_with_epsilon(parts_of(measured)[TUTTI_SUBJECT_BOOSTED_STUMPS].bias, noise,
                                   0.015);
    g_assert_cmpfloat_with_epsilon(parts_of(measured)[4].bias, noise + 0.171, 0.04);
    g_assert_cmpfloat_with_epsilon(measured->baseline, noise + 0.522 + 4.0 / 12, 0.1);
}

static void
test_threads_and_reuse(void)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(200, 0);
    g_autoptr(TuttiBiasVariance) alone = measure(plan, NULL, NULL, 1);
    g_autoptr(TuttiBiasVariance) shared = measure(plan, NULL, NULL, 3);
    g_autoptr(TuttiBiasVariance) extended = NULL;

    for (guint i = 0; i < TUTTI_N_STANDARD_SUBJECTS; i++)
        g_assert_cmpfloat(parts_of(alone)[i].variance, ==, parts_of(shared)[i].variance);

    /* A figure that no measuring gives shows that it was taken over. */
    g_array_index(alone->parts, TuttiDecomposition, 0).bias = -1;
    extended = measure(plan, "linear", alone, 0);
    g_assert_cmpfloat(parts_of(extended)[0].bias, ==, -1);
    g_assert_cmpfloat(parts_of(extended)[4].bias, >, 0);
}

static void
test_learner_of_other_task(void)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(50, 0);
    g_autoptr(TuttiBiasVariance) measured = measure(plan, "bayes", NULL, 0);

    g_assert_cmpuint(measured->parts->len, ==, TUTTI_N_STANDARD_SUBJECTS);
}

static void
test_too_few_rows(void)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(6, 0);
    g_autoptr(GError) error = NULL;

    g_assert_null(tutti_bias_variance_new(plan, NULL, NULL, NULL, &error));
    g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_INPUT);
    support_assert_contains(error->message, "at least 8 training rows");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/bias-variance/numbers", GUINT_TO_POINTER(0), test_ensembles_help);
    g_test_add_data_func("/bias-variance/two-classes", GUINT_TO_POINTER(2), test_ensembles_help);
    g_test_add_data_func("/bias-variance/three-classes", GUINT_TO_POINTER(3), test_ensembles_help);
    g_test_add_func("/bias-variance/known-function", test_known_function);
    g_test_add_func("/bias-variance/threads-and-reuse", test_threads_and_reuse);
    g_test_add_func("/bias-variance/learner-of-other-task", test_learner_of_other_task);
    g_test_add_func("/bias-variance/too-few-rows", test_too_few_rows);
    return g_test_run();
}
