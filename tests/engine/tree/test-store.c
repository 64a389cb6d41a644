#include "specimen.h"

#include "engine/base/random.h"
#include "engine/tree/store.h"

#define N_ROWS 200
#define N_CLASSES 3

static TuttiTree
grow(const Specimen *specimen)
{
    gint32 classes[N_ROWS];

    for (gint32 row = 0; row < N_ROWS; row++)
        classes[row] = row % N_CLASSES;
    return specimen_grow(
        specimen, (TuttiCartSettings){N_CLASSES, .classes = classes, .max_depth = 4}, NULL, NULL);
}

static void
test_round_trip(void)
{
    g_auto(Specimen) specimen = specimen_random(N_ROWS, 3);
    g_auto(TuttiTree) tree = grow(&specimen);
    g_auto(TuttiTree) read = {0};
    g_autoptr(GVariant) stored_cuts = g_variant_ref_sink(tutti_cuts_to_variant(specimen.cuts));
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_tree_to_variant(&tree));
    g_autofree TuttiCuts *cuts = tutti_cuts_from_variant(stored_cuts, specimen.features, 3);
    g_autoptr(TuttiBins) bins =
        tutti_bins_new(cuts, &(TuttiInputs){specimen.features, 3, NULL, N_ROWS}, NULL);
    double before[N_ROWS * N_CLASSES], after[N_ROWS * N_CLASSES];

    g_assert_true(tree.n_sets > 0 && tree.n_shares > 0);
    g_assert_true(tutti_tree_from_variant(&read, stored, cuts, N_CLASSES));
    tutti_tree_predict(&tree, specimen.bins, 0, N_ROWS, before);
    tutti_tree_predict(&read, bins, 0, N_ROWS, after);
    g_assert_cmpmem(before, sizeof before, after, sizeof after);
    g_assert_null(tutti_cuts_from_variant(stored_cuts, specimen.features, 2));
}

static GVariant *
damage(GVariant *sound, TuttiRandom *random)
{
    gsize size = g_variant_get_size(sound);
    guint8 *bytes = g_memdup2(g_variant_get_data(sound), size);

    bytes[tutti_random_below(random, size)] ^= 1 << tutti_random_below(random, 8);
    return g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE_VARDICT, bytes, size, FALSE, g_free, bytes));
}

static void
test_damaged_trees_are_refused_or_end_in_leaves(void)
{
    g_auto(Specimen) specimen = specimen_random(N_ROWS, 3);
    g_auto(TuttiTree) tree = grow(&specimen);
    g_autoptr(GVariant) sound = g_variant_ref_sink(tutti_tree_to_variant(&tree));
    TuttiRandom random = {5};
    guint n_refused = 0;

    for (guint attempt = 0; attempt < 2000; attempt++) {
        g_autoptr(GVariant) damaged = damage(sound, &random);
        g_auto(TuttiTree) read = {0};
        double shares[N_ROWS * N_CLASSES];
        guint32 leaves[N_ROWS];

        if (!tutti_tree_from_variant(&read, damaged, specimen.cuts, N_CLASSES)) {
            n_refused++;
            continue;
        }
        tutti_tree_predict(&read, specimen.bins, 0, N_ROWS, shares);
        tutti_tree_route(&read, specimen.bins, 0, N_ROWS, leaves);
        for (gsize row = 0; row < N_ROWS; row++)
            g_assert_true(tutti_tree_is_leaf(&read, leaves[row]));
    }
    g_assert_cmpuint(n_refused, >, 200);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/store/round-trip", test_round_trip);
    g_test_add_func("/store/damaged-trees-are-refused-or-end-in-leaves",
                    test_damaged_trees_are_refused_or_end_in_leaves);
    return g_test_run();
}
