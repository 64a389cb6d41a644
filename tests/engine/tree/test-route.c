#include "specimen.h"

#include "engine/base/machine.h"
#include "engine/model/sweep.h"

#include <math.h>

#define N_ROWS 3001

static gboolean
is_listed(const TuttiEnsemble *ensemble, guint32 node, gint32 code)
{
    g_autoptr(GArray) levels = tutti_ensemble_list_levels(ensemble, ensemble->trees, node);

    for (guint i = 0; i < levels->len; i++)
        if (g_array_index(levels, gint32, i) == code)
            return TRUE;
    return FALSE;
}

/* Follows the rules as a person would, from the values and not their bins. */
static guint32
follow_rules(const TuttiEnsemble *ensemble, const Specimen *specimen, gsize row)
{
    const TuttiTree *tree = ensemble->trees;
    guint32 node = 0;

    while (!tutti_tree_is_leaf(tree, node)) {
        TuttiRule rule = tutti_ensemble_rule(ensemble, tree, node);
        const TuttiInput *input = &specimen->features[rule.feature];
        gboolean right;

        if (rule.is_category)
            right = is_listed(ensemble, node, input->codes[row]) != rule.missing_right;
        else
            right = isnan(input->numbers[row]) ? rule.missing_right
                                               : input->numbers[row] > rule.threshold;
        node = tree->nodes[node].left + right;
    }
    return tutti_tree_leaf_at(tree, node);
}

static void
check_routes(guint n_features, guint depth)
{
    g_auto(Specimen) specimen = specimen_random(N_ROWS, n_features);
    g_auto(TuttiEnsemble) ensemble = {0};
    TuttiTree tree;
    gboolean has_vectors = tutti_vectors_enabled;
    guint32 portable[N_ROWS], leaves[N_ROWS], two[2];
    double values[N_ROWS];

    for (gsize row = 0; row < N_ROWS; row++)
        values[row] = sin((double)(row * row));
    tree = specimen_grow(&specimen, (TuttiCartSettings){.values = values, .max_depth = depth}, NULL,
                         NULL);
    g_assert_cmpuint(tree.n_nodes, >, 2 * depth);
    tutti_tree_plan_sweeps(&tree);
    tutti_vectors_enabled = FALSE;
    tutti_tree_route(&tree, &specimen.bins->router, 5, N_ROWS - 5, portable);
    tutti_vectors_enabled = has_vectors;
    tutti_tree_route(&tree, &specimen.bins->router, 5, N_ROWS - 5, leaves);
    tutti_tree_route(&tree, &specimen.bins->router, 8, 2, two);
    g_assert_cmpmem(two, sizeof two, portable + 3, sizeof two);
    ensemble = specimen_finish(&specimen, tree);
    for (gsize row = 5; row < N_ROWS; row++) {
        g_assert_cmpuint(leaves[row - 5], ==, follow_rules(&ensemble, &specimen, row));
        g_assert_cmpuint(portable[row - 5], ==, leaves[row - 5]);
    }
}

static void
test_small_trees(void)
{
    check_routes(2, 1);
    check_routes(2, 7);
    check_routes(6, 7);
}

static void
test_full_trees(void)
{
    check_routes(2, 0);
    check_routes(6, 0);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/route/small-trees", test_small_trees);
    g_test_add_func("/route/full-trees", test_full_trees);
    return g_test_run();
}
