#include "specimen.h"

#include "engine/tree/machine.h"

#include <math.h>

#define N_ROWS 3001

static gboolean
is_listed(const gint32 *codes, guint n_codes, gint32 code)
{
    for (guint i = 0; i < n_codes; i++)
        if (codes[i] == code)
            return TRUE;
    return FALSE;
}

/* Follows the rules as a person would, from the values and not their bins. */
static guint32
follow_rules(const TuttiTree *tree, const Specimen *specimen, gsize row)
{
    guint32 node = 0;

    while (!tutti_tree_is_leaf(tree, node)) {
        const TuttiInput *input;
        TuttiRule rule;
        gboolean left;

        tutti_tree_rule(tree, node, specimen->cuts, &rule);
        input = &specimen->features[rule.feature];
        if (!rule.is_category)
            left = isnan(input->numbers[row]) ? rule.missing_left
                                              : input->numbers[row] <= rule.threshold;
        else if (rule.missing_left)
            left = !is_listed(rule.right, rule.n_right, input->codes[row]);
        else
            left = is_listed(rule.left, rule.n_left, input->codes[row]);
        node = tree->nodes[node].left + !left;
    }
    return node;
}

static void
check_routes(guint n_features, guint depth)
{
    g_auto(Specimen) specimen = specimen_random(N_ROWS, n_features);
    g_auto(TuttiTree) tree = {0};
    gboolean has_vectors = tutti_vectors_enabled;
    guint32 portable[N_ROWS], leaves[N_ROWS];
    double values[N_ROWS];

    for (gsize row = 0; row < N_ROWS; row++)
        values[row] = sin((double)(row * row));
    tree = specimen_grow(&specimen, (TuttiCartSettings){.values = values, .max_depth = depth}, NULL,
                         NULL);
    g_assert_cmpuint(tree.n_nodes, >, 2 * depth);
    tutti_vectors_enabled = FALSE;
    tutti_tree_route(&tree, specimen.bins, 5, N_ROWS - 5, portable);
    tutti_vectors_enabled = has_vectors;
    tutti_tree_route(&tree, specimen.bins, 5, N_ROWS - 5, leaves);
    for (gsize row = 5; row < N_ROWS; row++) {
        g_assert_cmpuint(leaves[row - 5], ==, follow_rules(&tree, &specimen, row));
        g_assert_cmpuint(portable[row - 5], ==, leaves[row - 5]);
    }
    tutti_tree_route(&tree, specimen.bins, 8, 2, leaves);
    g_assert_cmpmem(leaves, 2 * sizeof *leaves, portable + 3, 2 * sizeof *leaves);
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
