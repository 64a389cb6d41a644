#include "engine/base/random.h"
#include "engine/metrics/sort.h"
#include "engine/tree/sort.h"

#include <math.h>

static double
draw(TuttiRandom *random, guint kind)
{
    static const double extremes[] = {-INFINITY, -1e308, -0.0, 0, 5e-324, 1, 1e308, INFINITY};
    double normal = tutti_random_normal(random);
    double kinds[] = {normal, exp(200 * normal), 1.7e9 + normal / 1e4, round(normal),
                      extremes[tutti_random_below(random, G_N_ELEMENTS(extremes))]};

    return kinds[kind];
}

static void
test_values_match_qsort(void)
{
    TuttiRandom random = {1};

    for (gsize n = 1; n < 20000; n *= 3) {
        for (guint kind = 0; kind < 5; kind++) {
            g_autofree double *values = g_new(double, 2 * n);
            double *expected = values + n;

            for (gsize i = 0; i < n; i++)
                values[i] = expected[i] = draw(&random, kind);
            qsort(expected, n, sizeof *expected, tutti_compare_doubles);
            tutti_sort_values(values, n);
            for (gsize i = 0; i < n; i++)
                g_assert_cmpfloat(values[i], ==, expected[i]);
        }
    }
}

static void
test_bins_by_key_then_bin(void)
{
    const guint8 bins[] = {0, 3, 4, 9, 10, 11, 12, 200, 255};
    const float keys[] = {2, -1, 0.5F, -30, 2, 1e9F, 0, -0.001F, 0.5F};
    const guint8 expected[] = {9, 3, 200, 12, 4, 255, 0, 10, 11};
    guint8 sorted[9];

    tutti_sort_bins(bins, keys, 9, sorted);
    g_assert_cmpmem(sorted, 9, expected, 9);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sort/values-match-qsort", test_values_match_qsort);
    g_test_add_func("/sort/bins-by-key-then-bin", test_bins_by_key_then_bin);
    return g_test_run();
}
