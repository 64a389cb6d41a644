#include "specimen.h"

#include "engine/base/random.h"

#include <math.h>

static TuttiRule
root_rule(const Specimen *specimen, TuttiCartSettings settings, const double *weights,
          double *gains)
{
    g_auto(TuttiEnsemble) ensemble = {0};

    settings.max_depth = 1;
    ensemble = specimen_finish(specimen, specimen_grow(specimen, settings, weights, gains));
    g_assert_cmpuint(ensemble.trees->n_nodes, ==, 3);
    return tutti_ensemble_rule(&ensemble, ensemble.trees, 0);
}

static void
test_squared_error(void)
{
    g_auto(Specimen) specimen = {0};
    TuttiCartSettings settings = {.values = (double[]){0, 0, 1, 1, 10}};
    double gain = 0;

    specimen_add_numbers(&specimen, (double[]){1, 2, 3, 4, 5}, 5);
    specimen_bin(&specimen);
    g_assert_cmpfloat(root_rule(&specimen, settings, NULL, &gain).threshold, ==, 4.5);
    g_assert_cmpfloat_with_epsilon(gain, 73.2 - 1, 1e-4);
    g_assert_cmpfloat(root_rule(&specimen, settings, (double[]){9, 9, 9, 9, 0.01}, NULL).threshold,
                      ==, 2.5);
    settings.min_leaf = 2;
    g_assert_cmpfloat(root_rule(&specimen, settings, NULL, NULL).threshold, ==, 3.5);
}

static void
test_gini(void)
{
    g_auto(Specimen) specimen = {0};
    TuttiCartSettings settings = {4, .classes = (gint32[]){3, 3, 3, 0, 1, 1}, .max_depth = 1};
    g_auto(TuttiTree) tree = {0};
    double gain = 0, shares[8];

    specimen_add_numbers(&specimen, (double[]){1, 2, 3, 4, 5, 6}, 6);
    specimen_bin(&specimen);
    tree = specimen_grow(&specimen, settings, NULL, &gain);
    g_assert_cmpfloat_with_epsilon(gain, (6 - 14 / 6.0) - (3 - 5 / 3.0), 1e-6);
    tutti_tree_predict(&tree, &specimen.bins->router, 2, 2, shares);
    g_assert_cmpmem(shares, sizeof shares, ((double[]){0, 0, 0, 1, 1 / 3.0, 2 / 3.0, 0, 0}),
                    sizeof shares);
    g_assert_cmpuint(tree.leaves[1].top_class, ==, 1);
    g_assert_true(tree.covers[0] == 3 && tree.covers[1] == 3);
}

static void
test_missing_values_go_where_they_fit(void)
{
    g_auto(Specimen) specimen = {0};
    TuttiRule rule;

    specimen_add_numbers(&specimen, (double[]){1, 2, 3, NAN}, 4);
    specimen_bin(&specimen);
    rule = root_rule(&specimen, (TuttiCartSettings){.values = (double[]){0, 5, 5, 0}}, NULL, NULL);
    g_assert_true(rule.threshold == 1.5 && !rule.missing_right);
    rule = root_rule(&specimen, (TuttiCartSettings){.values = (double[]){0, 0, 5, 5}}, NULL, NULL);
    g_assert_true(rule.threshold == 2.5 && rule.missing_right);
    rule = root_rule(&specimen, (TuttiCartSettings){.values = (double[]){0, 0, 0, 5}}, NULL, NULL);
    g_assert_true(rule.threshold == INFINITY && rule.missing_right);
}

static void
test_categories_are_grouped(void)
{
    g_auto(Specimen) specimen = {0};
    TuttiCartSettings settings = {2, .classes = (gint32[]){1, 0, 1, 0, 1}};
    g_auto(TuttiEnsemble) ensemble = {0};
    g_autoptr(GArray) levels = NULL;

    specimen_add_codes(&specimen, (gint32[]){0, 1, 2, 3, 4}, 5, 5);
    specimen_bin(&specimen);
    ensemble = specimen_finish(&specimen, specimen_grow(&specimen, settings, NULL, NULL));
    levels = tutti_ensemble_list_levels(&ensemble, ensemble.trees, 0);
    g_assert_cmpmem(levels->data, levels->len * sizeof(gint32), ((gint32[]){1, 3}), 8);
    g_assert_false(tutti_ensemble_rule(&ensemble, ensemble.trees, 0).missing_right);
}

static void
test_splits_without_gain_solve_xor(void)
{
    g_auto(Specimen) specimen = {0};
    const double values[] = {0, 1, 1, 0};
    g_auto(TuttiTree) tree = {0};
    double predicted[4];

    specimen_add_numbers(&specimen, (double[]){7, 7, 7, 7}, 4);
    specimen_add_numbers(&specimen, (double[]){0, 0, 1, 1}, 4);
    specimen_add_numbers(&specimen, (double[]){0, 1, 0, 1}, 4);
    specimen_bin(&specimen);
    tree =
        specimen_grow(&specimen, (TuttiCartSettings){.values = values, .n_tried = 1}, NULL, NULL);
    tutti_tree_predict(&tree, &specimen.bins->router, 0, 4, predicted);
    g_assert_cmpmem(predicted, sizeof predicted, values, sizeof values);
}

/* The greatest fall in squared error at any threshold, with the missing rows on either side. */
static double
search_everything(const Specimen *specimen, const double *values, const double *weights)
{
    double best = 0;

    for (guint split = 0; split < specimen->n_features * 2 * TUTTI_MAX_BINS; split++) {
        const guint8 *column = tutti_bins_column(specimen->bins, split / 2 / TUTTI_MAX_BINS);
        double w[2] = {0}, s[2] = {0};

        for (gsize row = 0; row < specimen->n_rows; row++) {
            guint side = column[row] == 0 ? split % 2 : column[row] > split / 2 % TUTTI_MAX_BINS;

            w[side] += weights[row];
            s[side] += weights[row] * values[row];
        }
        if (w[0] > 0 && w[1] > 0)
            best = MAX(best, pow(s[0] / w[0] - s[1] / w[1], 2) * w[0] * w[1] / (w[0] + w[1]));
    }
    return best;
}

static void
test_best_split_at_every_leaf_size(void)
{
    TuttiRandom random = {3};

    for (gsize n_rows = 3; n_rows < 700; n_rows += 1 + n_rows / 8) {
        g_auto(Specimen) specimen = specimen_random(n_rows, 2);
        double values[700], weights[700], gains[2] = {0}, expected;

        for (gsize row = 0; row < n_rows; row++) {
            values[row] = 1e6 + tutti_random_normal(&random);
            weights[row] = 1 + tutti_random_below(&random, 3);
        }
        root_rule(&specimen, (TuttiCartSettings){.values = values}, weights, gains);
        expected = search_everything(&specimen, values, weights);
        g_assert_cmpfloat_with_epsilon(gains[0] + gains[1], expected, expected * 1e-4);
    }
}

static void
test_full_tree_learns_every_row(void)
{
    g_auto(Specimen) specimen = specimen_random(2000, 9);
    g_auto(TuttiTree) tree = {0};
    double values[2000], predicted[2000];

    for (gsize row = 0; row < 2000; row++)
        values[row] = exp(100 * sin((double)row));
    tree = specimen_grow(&specimen, (TuttiCartSettings){.values = values}, NULL, NULL);
    tutti_tree_predict(&tree, &specimen.bins->router, 0, 2000, predicted);
    g_assert_cmpmem(predicted, sizeof predicted, values, sizeof values);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cart/squared-error", test_squared_error);
    g_test_add_func("/cart/gini", test_gini);
    g_test_add_func("/cart/missing-values-go-where-they-fit",
                    test_missing_values_go_where_they_fit);
    g_test_add_func("/cart/categories-are-grouped", test_categories_are_grouped);
    g_test_add_func("/cart/splits-without-gain-solve-xor", test_splits_without_gain_solve_xor);
    g_test_add_func("/cart/best-split-at-every-leaf-size", test_best_split_at_every_leaf_size);
    g_test_add_func("/cart/full-tree-learns-every-row", test_full_tree_learns_every_row);
    return g_test_run();
}
