#include "trial.h"

#include "engine/base/machine.h"
#include "engine/base/random.h"
#include "engine/base/variant.h"
#include "engine/learners/stored-model.h"
#include "engine/learners/trees/boosted.h"
#include "engine/learners/trees/forest-model.h"
#include "engine/model/ensemble-variant.h"

#include <math.h>

#define N_ROWS 1500

static const char *const recipes[] = {
    "tree",        "forest trees=3", "adaboost trees=5",
    "xgb trees=9", "lgbm trees=5",   "gradient-boost trees=5",
};

static const TuttiEnsemble *
ensemble_of(const TuttiModel *model)
{
    const TuttiForest *forest = tutti_forest_from_model(model);

    return forest != NULL ? &forest->ensemble : &tutti_boosted_from_model(model)->ensemble;
}

static void
for_each_model(void (*check)(const TuttiModel *model, TuttiDataset *dataset))
{
    for (guint n_classes = 0; n_classes <= 3; n_classes += 1 + (n_classes == 0)) {
        for (gsize i = 0; i < 2 * G_N_ELEMENTS(recipes); i++) {
            g_autoptr(TuttiDataset) dataset = trial_dataset(N_ROWS, n_classes, i % 2);
            g_autoptr(TuttiModel) model = trial_fit(dataset, recipes[i / 2]);

            check(model, dataset);
        }
    }
}

/* Puts values on the thresholds, on the doubles next to them, and far beyond them. */
static void
move_to_edges(const TuttiEnsemble *ensemble, TuttiDataset *dataset)
{
    TuttiRandom random = {3};

    for (guint t = 0; t < ensemble->n_tables; t++) {
        const TuttiSplitTable *table = &ensemble->tables[t];
        double *numbers = (double *)dataset->features[table->feature].numbers;

        for (gsize row = 0; numbers != NULL && row < N_ROWS; row++) {
            double at = table->values[tutti_random_below(&random, table->n_values)];
            double edges[] = {
                at, nextafter(at, INFINITY), nextafter(at, -INFINITY), 1e300, -1e300, numbers[row]};

            numbers[row] = edges[tutti_random_below(&random, G_N_ELEMENTS(edges))];
        }
    }
}

/* One row is compared with the thresholds themselves. */
static void
check_one_by_one(const TuttiModel *model, TuttiDataset *dataset)
{
    gboolean has_vectors = tutti_vectors_enabled;
    g_autofree double *together = NULL, *portable = NULL;

    move_to_edges(ensemble_of(model), dataset);
    together = trial_predict(model, dataset);
    tutti_vectors_enabled = FALSE;
    portable = trial_predict(model, dataset);
    tutti_vectors_enabled = has_vectors;
    trial_assert_close(portable, together, (gsize)N_ROWS * model->n_outputs, 0);
    for (guint32 row = 0; row < N_ROWS; row++) {
        double alone[3];

        tutti_model_predict(model, dataset, (TuttiRows){&row, 1}, alone, NULL, NULL);
        trial_assert_close(alone, together + (gsize)row * model->n_outputs, model->n_outputs, 0);
    }
}

static void
test_rows_are_routed_alike_alone_and_together(void)
{
    for_each_model(check_one_by_one);
}

static void
check_covers(const char *recipe)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(N_ROWS, 3, TRUE);
    g_autofree double *weights = g_new(double, N_ROWS);
    g_autoptr(TuttiModel) model = NULL;
    g_autofree double *covers = NULL, *expected = NULL;
    const TuttiEnsemble *ensemble;
    const TuttiTree *tree;

    for (gsize row = 0; row < N_ROWS; row++)
        weights[row] = (double)(row % 3);
    model = trial_try(dataset, recipe, (TuttiFit){.weights = weights}, NULL);
    ensemble = ensemble_of(model);
    tree = &ensemble->trees[ensemble->n_trees - 1];
    covers = tutti_tree_dup_covers(tree);
    expected = g_new0(double, tree->n_nodes);
    for (gsize row = 0; row < N_ROWS; row++) {
        guint32 node = 0;

        for (expected[0] += weights[row]; !tutti_tree_is_leaf(tree, node);
             expected[node] += weights[row]) {
            TuttiRule rule = tutti_ensemble_rule(ensemble, tree, node);
            const TuttiFeature *feature = &dataset->features[rule.feature];
            double value = rule.is_category ? feature->codes[row] : feature->numbers[row];

            node = tree->nodes[node].left + tutti_ensemble_goes_right(ensemble, tree, node, value);
        }
    }
    g_assert_cmpuint(tree->n_nodes, >, 7);
    trial_assert_close(covers, expected, tree->n_nodes, 0);
}

static void
test_cover_is_the_training_weight(void)
{
    check_covers("tree");
    check_covers("xgb trees=3");
    check_covers("lgbm trees=3");
}

static void
check_round_trip(const TuttiModel *model, TuttiDataset *dataset)
{
    g_autoptr(TuttiSchema) schema = tutti_dataset_dup_schema(dataset);
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_model_to_variant(model));
    g_autoptr(TuttiModel) read = tutti_model_from_variant(stored, schema);
    g_autoptr(GVariant) again = g_variant_ref_sink(tutti_model_to_variant(read));
    g_autofree double *before = trial_predict(model, dataset),
                      *after = trial_predict(read, dataset);

    trial_assert_close(after, before, (gsize)N_ROWS * model->n_outputs, 0);
    g_assert_true(g_variant_equal(stored, again));
    g_assert_cmpuint(read->n_bags, ==, model->n_bags);
    g_assert_nonnull(ensemble_of(read)->trees->covers);
}

static void
test_round_trip(void)
{
    for_each_model(check_round_trip);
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
check_damage(guint n_classes, const char *recipe)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(100, n_classes, TRUE);
    g_autoptr(TuttiSchema) schema = tutti_dataset_dup_schema(dataset);
    g_autoptr(TuttiModel) model = trial_fit(dataset, recipe);
    g_autoptr(GVariant) sound = g_variant_ref_sink(tutti_model_to_variant(model));
    TuttiRandom random = {5};
    guint n_refused = 0;

    for (guint attempt = 0; attempt < 1000; attempt++) {
        g_autoptr(GVariant) damaged = damage(sound, &random);
        g_autoptr(TuttiModel) read = tutti_model_from_variant(damaged, schema);
        g_autofree double *out = read != NULL ? trial_predict(read, dataset) : NULL;

        n_refused += read == NULL;
        for (gsize i = 0; out != NULL && i < dataset->n_rows * model->n_outputs; i++)
            g_assert_true(isfinite(out[i]));
    }
    g_assert_cmpuint(n_refused, >, 200);
}

static void
test_damage_is_refused_or_harmless(void)
{
    check_damage(3, "forest trees=2 depth=3");
    check_damage(0, "tree");
    check_damage(3, "xgb trees=1");
    check_damage(3, "adaboost trees=2 depth=2");
}

/* As a model file may have it: one feature in two tables, and a category of 300 listed levels.
 * The tree asks whether x ≤ 1.5; if so whether the level is 299, and if not whether x ≤ 7. */
static GVariant *
written_record(const char *left)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    double levels[300];
    guint8 set[38] = {[300 / 8] = 1 << 300 % 8};

    for (guint i = 0; i < 300; i++)
        levels[i] = i;
    tutti_variant_put(
        &record, "tables",
        g_variant_new_parsed("@a(uad) [(0, [1.5]), (0, [3, 7]), (1, %@ad)]",
                             g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, levels, 300, 8)));
    tutti_variant_put(
        &record, "trees",
        g_variant_new_parsed("[{'left': <%@au>, 'table': <@au [0, 2, 1]>, 'rank': <@ay [1, 0, 2]>,"
                             "'missing-right': <@ay [1, 0, 0]>, 'set-start': <@au [0, 0, 0]>,"
                             "'sets': <%@ay>, 'value': <[10.0, 20.0, 30.0, 40.0]>}]",
                             g_variant_new_parsed(left),
                             g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, set, 38, 1)));
    return g_variant_ref_sink(g_variant_builder_end(&record));
}

static void
test_stored_form(void)
{
    static const double x[] = {1.5, 1.5, 1, 1.6, 7, 7.1, NAN, 0, 0};
    static const gint32 codes[] = {0, 299, -1, 299, 0, 0, 0, 298, 299};
    static const double expected[] = {10, 20, 10, 30, 30, 40, 30, 10, 20};
    g_autoptr(GVariant) record = written_record("@au [1, 3, 5, 0, 0, 0, 0]");
    g_autoptr(GVariant) circle = written_record("@au [5, 0, 0, 3, 0, 1, 0]");
    TuttiFeatureSchema kinds[] = {{0}, {.is_category = TRUE, .n_levels = 300}};
    TuttiSchema schema = {.n_features = 2, .features = kinds};
    TuttiFeature features[] = {{.numbers = x}, {.codes = codes}};
    TuttiDataset dataset = {9, 2, features};
    g_auto(TuttiEnsemble) ensemble = {0};
    g_auto(TuttiEnsemble) refused = {0};
    g_autoptr(TuttiRouter) router = NULL;
    double out[9];

    g_assert_true(tutti_ensemble_restore(&ensemble, record, &schema, 0));
    router = tutti_router_new(&ensemble, &dataset, (TuttiRows){NULL, 9});
    tutti_tree_predict(ensemble.trees, router, 0, 9, out);
    trial_assert_close(out, expected, 9, 0);
    g_assert_false(tutti_ensemble_restore(&refused, circle, &schema, 0));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ensemble/rows-are-routed-alike-alone-and-together",
                    test_rows_are_routed_alike_alone_and_together);
    g_test_add_func("/ensemble/cover-is-the-training-weight", test_cover_is_the_training_weight);
    g_test_add_func("/ensemble/round-trip", test_round_trip);
    g_test_add_func("/ensemble/damage-is-refused-or-harmless", test_damage_is_refused_or_harmless);
    g_test_add_func("/ensemble/stored-form", test_stored_form);
    return g_test_run();
}
