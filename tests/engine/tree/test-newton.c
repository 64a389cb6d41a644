#include "specimen.h"

#include "engine/tree/newton.h"

#include <math.h>

#define MAX_ROWS 600

static const TuttiNewtonSettings plain = {
    .policy.max_depth = 1, .min_leaf = 1, .rate = 1, .max_step = INFINITY};

/* Fits squared error from scores of 0, which it replaces. Returns the gain of the first feature. */
static double
fit(const Specimen *specimen, TuttiNewtonSettings settings, const double *values, double *scores)
{
    g_autoptr(TuttiPanels) panels = tutti_panels_new(specimen->bins, NULL);
    g_autoptr(TuttiNewton) newton = tutti_newton_new(panels, &settings, NULL);
    TuttiSlope slopes[MAX_ROWS];
    TuttiNewtonSample sample = {slopes, .n_rows = specimen->n_rows};
    double gains[SPECIMEN_MAX_FEATURES] = {0};
    g_auto(TuttiTree) tree = {0};

    for (gsize row = 0; row < specimen->n_rows; row++) {
        slopes[row] = (TuttiSlope){(float)-values[row], 1};
        scores[row] = 0;
    }
    tree = tutti_newton_grow(newton, &sample, scores, gains);
    return gains[0];
}

static void
check(const double *numbers, TuttiNewtonSettings settings, const double *values,
      const double *expected)
{
    g_auto(Specimen) specimen = {0};
    double scores[6];

    specimen_add_numbers(&specimen, numbers, 6);
    specimen_bin(&specimen);
    fit(&specimen, settings, values, scores);
    for (gsize row = 0; row < 6; row++)
        g_assert_cmpfloat_with_epsilon(scores[row], expected[row], 1e-12);
}

static const double steps[] = {1, 2, 3, 4, 5, 6};

static void
test_penalties(void)
{
    const double values[] = {-2, -2, 1, 1, 1, 1};
    TuttiNewtonSettings settings = plain;

    check(steps, settings, values, values);
    settings.l2 = 2;
    settings.l1 = 1;
    check(steps, settings, values, (double[]){-0.75, -0.75, 0.5, 0.5, 0.5, 0.5});
    settings.min_gain = 9 / 4.0 + 9 / 6.0 - 0.001;
    settings.max_step = 0.6;
    check(steps, settings, values, (double[]){-0.6, -0.6, 0.5, 0.5, 0.5, 0.5});
    settings.min_gain += 0.002;
    check(steps, settings, values, (double[6]){0});
}

static void
test_smallest_leaf(void)
{
    const double values[] = {12, 0, 0, 0, 0, 0};
    TuttiNewtonSettings settings = plain;

    settings.min_hessian = 1;
    check(steps, settings, values, values);
    settings.min_hessian = 2;
    check(steps, settings, values, (double[6]){6, 6});
    settings.min_leaf = 3;
    check(steps, settings, values, (double[6]){4, 4, 4});
}

static void
test_best_leaf_first(void)
{
    const double values[] = {0, 0, 3, 100, 100, 130};
    TuttiNewtonSettings settings = plain;

    settings.policy = (TuttiPolicy){.max_leaves = 3};
    check(steps, settings, values, (double[]){1, 1, 1, 100, 100, 130});
    settings.policy = (TuttiPolicy){.max_depth = 2};
    check(steps, settings, values, values);
}

static void
test_missing_values_go_where_they_fit(void)
{
    const double gaps[] = {1, 2, 3, 4, NAN, NAN};
    const double values[][6] = {{1, 1, 5, 5, 1, 1}, {1, 1, 5, 5, 5, 5}, {1, 1, 1, 1, 5, 5}};

    for (guint i = 0; i < 3; i++)
        check(gaps, plain, values[i], values[i]);
}

static void
test_small_gradients_survive_a_huge_one(void)
{
    const double values[] = {0x1p-20, 0x1p-20, 0x1p-20, 0x1p-20, 0x1p-20, 0x1p40};

    check(steps, plain, values, values);
}

static void
test_categories_are_grouped(void)
{
    g_auto(Specimen) specimen = {0};
    double values[MAX_ROWS], scores[MAX_ROWS];
    gint32 codes[MAX_ROWS];

    for (gint32 row = 0; row < MAX_ROWS; row++) {
        codes[row] = row % 6 - 1;
        values[row] = row % 2 == 0 ? -1 : 1;
    }
    specimen_add_codes(&specimen, codes, MAX_ROWS, 5);
    specimen_bin(&specimen);
    g_assert_cmpfloat_with_epsilon(fit(&specimen, plain, values, scores),
                                   2 * 300.0 * 300 / 310 - 5 * 2 / G_PI, 1e-6);
    g_assert_cmpmem(scores, sizeof scores, values, sizeof values);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/newton/penalties", test_penalties);
    g_test_add_func("/newton/smallest-leaf", test_smallest_leaf);
    g_test_add_func("/newton/best-leaf-first", test_best_leaf_first);
    g_test_add_func("/newton/missing-values-go-where-they-fit",
                    test_missing_values_go_where_they_fit);
    g_test_add_func("/newton/small-gradients-survive-a-huge-one",
                    test_small_gradients_survive_a_huge_one);
    g_test_add_func("/newton/categories-are-grouped", test_categories_are_grouped);
    return g_test_run();
}
