#include "engine/base/error.h"
#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/base/run.h"
#include "engine/base/sum.h"
#include "support/support.h"

#include <math.h>

static void
test_moments(void)
{
    TuttiMoments far = tutti_moments((double[]){1e9 + 4, NAN, 1e9 + 7, 1e9 + 13, 1e9 + 16}, 5);
    TuttiMoments constant = tutti_moments((double[]){0.1, 0.1, 0.1}, 3);

    g_assert_cmpuint(far.count, ==, 4);
    g_assert_cmpfloat(far.mean, ==, 1e9 + 10);
    g_assert_cmpfloat(far.variance, ==, 22.5);
    g_assert_cmpfloat(constant.variance, ==, 0);
    g_assert_cmpfloat(tutti_moments((double[]){1e100, 1, -1e100, 3}, 4).mean, ==, 1);
}

/* The first outputs of SplitMix64 from seed 0, as its authors give them. */
static void
test_random(void)
{
    TuttiRandom random = {0};

    g_assert_cmphex(tutti_random_next(&random), ==, 0xe220a8397b1dcdafU);
    g_assert_cmphex(tutti_random_next(&random), ==, 0x6e789e6aa1b965f4U);
}

static void
keep_fraction(double fraction, const char *stage, gpointer user_data)
{
    *(double *)user_data = fraction;
}

static void
test_nested_progress(void)
{
    double fraction = 0;
    TuttiRun whole = {.progress = keep_fraction, .progress_data = &fraction};
    TuttiRun half = tutti_run_part(&whole, 0.5, 1, NULL);
    TuttiRun quarter = tutti_run_part(&half, 0, 0.5, NULL);

    tutti_run_report(&quarter, 0.5);
    g_assert_cmpfloat(fraction, ==, 0.625);
}

static void
test_threads_follow_environment(void)
{
    if (g_test_subprocess()) {
        g_assert_cmpint(tutti_run_threads(NULL), ==, 37);
        g_assert_cmpint(tutti_run_threads(&(TuttiRun){.n_threads = 2}), ==, 2);
        return;
    }
    g_setenv("OMP_NUM_THREADS", "37", TRUE);
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
}

static void
test_memory_refusal(void)
{
    g_autoptr(GError) error = NULL;

    g_assert_true(tutti_memory_check(16e6, NULL));
    g_assert_false(tutti_memory_check(1e18, &error));
    g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_LIMIT);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/base/moments", test_moments);
    g_test_add_func("/base/random", test_random);
    g_test_add_func("/base/nested-progress", test_nested_progress);
    g_test_add_func("/base/memory", test_memory_refusal);
    g_test_add_func("/base/threads", test_threads_follow_environment);
    return g_test_run();
}
