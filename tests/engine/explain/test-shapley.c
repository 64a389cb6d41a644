/* Contributions against Shapley values by their definition: a sum over every set of columns. */
#include "engine/base/machine.h"
#include "engine/base/random.h"
#include "engine/data/rows.h"
#include "engine/inspect/explain/contributions.h"
#include "engine/learners/generated.h"
#include "engine/model/additive.h"

#define MOST_PLAYERS 10

typedef struct {
    TuttiDataset *dataset;
    TuttiSchema *schema;
    TuttiModel *model;
    TuttiPredictor *predictor;
    guint output;
    gboolean in_log_odds;
} Game;

/* What the model is expected to give `row` when only the columns in `known` are known. */
typedef double (*WorthFunc)(const Game *game, gsize row, guint known);

static void
game_clear(Game *self)
{
    tutti_predictor_unref(self->predictor);
    tutti_model_unref(self->model);
    tutti_schema_unref(self->schema);
    tutti_dataset_unref(self->dataset);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, game_clear)

/* Takes `dataset`. */
static Game
game_make(TuttiDataset *dataset, const char *learner, const char *settings, guint output)
{
    g_autoptr(TuttiRecipe) recipe = generated_recipe(learner, settings);
    Game self = {
        dataset, tutti_dataset_dup_schema(dataset),
        tutti_model_fit(&(TuttiFit){dataset, {.n = dataset->n_rows}, NULL, recipe, 1}, NULL),
        .output = output};

    self.predictor = tutti_predictor_new_for_model(learner, self.schema, self.model);
    return self;
}

static TuttiContributions *
explain(Game *self, gsize n_rows, gboolean allows_log_odds, int n_threads)
{
    TuttiContributions *found =
        tutti_contributions_new(&(TuttiContributionRequest){self->predictor,
                                                            self->dataset,
                                                            self->dataset,
                                                            {.n = n_rows},
                                                            {.n = self->dataset->n_rows},
                                                            self->output,
                                                            allows_log_odds,
                                                            1},
                                &(TuttiRun){.n_threads = n_threads}, NULL);

    self->in_log_odds = found->in_log_odds;
    return found;
}

/* An unknown column sends the row both ways, in the shares of the training rows. */
static double
walk(const Game *game, const TuttiAdditive *sum, const TuttiTree *tree, const double *covers,
     guint32 node, gsize row, guint known)
{
    double shares[4] = {0};
    guint32 left = tree->nodes[node].left;
    const TuttiFeature *feature;
    guint f;

    if (tutti_tree_is_leaf(tree, node) && tree->n_classes == 0)
        return tree->leaves[~left].value;
    if (tutti_tree_is_leaf(tree, node)) {
        tutti_tree_add_shares(tree, ~left, 1, shares);
        return sum->by_vote ? tree->leaves[~left].top_class == game->output : shares[game->output];
    }
    f = tutti_ensemble_rule(sum->ensemble, tree, node).feature;
    feature = &game->dataset->features[f];
    if (known >> game->schema->features[f].column & 1)
        return walk(game, sum, tree, covers,
                    left + tutti_ensemble_goes_right(sum->ensemble, tree, node,
                                                     tutti_feature_at(feature, row)),
                    row, known);
    return (covers[left] * walk(game, sum, tree, covers, left, row, known) +
            covers[left + 1] * walk(game, sum, tree, covers, left + 1, row, known)) /
           covers[node];
}

static double
worth_by_covers(const Game *game, gsize row, guint known)
{
    g_auto(TuttiAdditive) sum = {0};
    double total;

    g_assert_true(game->model->klass->as_sum(game->model, game->output, &sum));
    total = sum.constant;
    for (gsize i = 0; i < sum.ensemble->n_trees; i++) {
        g_autofree double *covers = tutti_tree_dup_covers(&sum.ensemble->trees[i]);

        total += sum.weights[i] * walk(game, &sum, &sum.ensemble->trees[i], covers, 0, row, known);
    }
    return total;
}

/* Unknown columns take their values from every training row in turn. */
static double
worth_by_rows(const Game *game, gsize row, guint known)
{
    const TuttiDataset *real = game->dataset;
    gsize n = real->n_rows, width = game->model->n_outputs;
    g_autoptr(TuttiDataset) mixed = tutti_dataset_new_empty(n, real->n_features, NULL);
    g_autofree double *out = g_new(double, n *width);
    double mean = 0;

    for (guint f = 0; f < real->n_features; f++) {
        const TuttiFeature *feature = &real->features[f];
        double *numbers = feature->numbers != NULL ? generated_numbers(mixed, f) : NULL;
        gint32 *codes = numbers == NULL ? generated_codes(mixed, f, feature->n_levels) : NULL;

        for (gsize i = 0; i < n; i++) {
            if (numbers != NULL)
                numbers[i] = feature->numbers[known >> f & 1 ? row : i];
            else
                codes[i] = feature->codes[known >> f & 1 ? row : i];
        }
    }
    tutti_model_predict(game->model, mixed, (TuttiRows){.n = n}, out, NULL, NULL);
    for (const double *own = out + game->output; own < out + n * width; own += width)
        mean += (game->in_log_odds ? log(*own / (1 - *own)) : *own) / (double)n;
    return mean;
}

static void
assert_shapley(const Game *game, const TuttiContributions *found, gsize row, WorthFunc worth,
               double tolerance)
{
    guint p = found->players.n;
    double worths[1 << MOST_PLAYERS] = {0};

    for (guint set = 0; set < 1U << p; set++)
        worths[set] = worth(game, row, set);
    g_assert_cmpfloat_with_epsilon(found->bases[row], worths[0], tolerance);
    g_assert_cmpfloat_with_epsilon(found->predictions[row], worths[(1 << p) - 1], 1e-9);
    for (guint player = 0; player < p; player++) {
        double value = 0;

        for (guint set = 0; set < 1U << p; set++) {
            int size = __builtin_popcount(set);

            if ((set >> player & 1) == 0)
                value += tgamma(size + 1) * tgamma(p - size) / tgamma(p + 1) *
                         (worths[set | 1 << player] - worths[set]);
        }
        g_assert_cmpfloat_with_epsilon(found->values[player * found->n_rows + row], value,
                                       tolerance);
    }
}

/* Many classes' log-odds are the scores that go into the softmax. */
static void
assert_sums_are_predictions(Game *game, gsize n_rows)
{
    gsize width = game->model->n_outputs;
    g_autofree double *out = g_new0(double, n_rows *width), *sums = g_new0(double, n_rows *width);

    tutti_model_predict(game->model, game->dataset, (TuttiRows){.n = n_rows}, out, NULL, NULL);
    for (game->output = 0; game->output < width; game->output++) {
        g_autoptr(TuttiContributions) found = explain(game, n_rows, TRUE, 1);

        for (gsize i = 0; i < n_rows; i++)
            sums[i * width + game->output] =
                found->predictions[i] / (found->in_log_odds && width == 2 ? 2 : 1);
    }
    for (gsize i = 0; game->in_log_odds && i < n_rows; i++)
        tutti_softmax(sums + i * width, width);
    for (gsize i = 0; i < n_rows * width; i++)
        g_assert_cmpfloat_with_epsilon(sums[i], out[i], 1e-9);
}

static void
test_trees(void)
{
    static const struct {
        const char *learner, *settings;
        guint n_classes;
    } cases[] = {
        {"tree", "", 0},
        {"tree", "depth=4", 3},
        {"forest", "trees=4", 2},
        {"forest", "trees=4 depth=5 vote=soft", 3},
        {"adaboost", "trees=8", 3},
        {"gradient-boost", "trees=5", 0},
        {"xgb", "trees=4", 3},
        {"lgbm", "trees=5", 2},
        {"lgbm", "trees=5", 0},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Game) game = game_make(generated_dataset(400, cases[i].n_classes, i),
                                      cases[i].learner, cases[i].settings, cases[i].n_classes / 2);
        g_autoptr(TuttiContributions) found = explain(&game, 150, TRUE, 1);

        g_assert_false(found->is_estimate);
        for (gsize row = 0; row < found->n_rows; row += 3)
            assert_shapley(&game, found, row, worth_by_covers, 1e-5);
        assert_sums_are_predictions(&game, 20);
    }
}

/* Ten columns that all matter, the last a category with more levels than ranks hold. */
static TuttiDataset *
wide_dataset(gsize n_rows)
{
    g_autoptr(TuttiTarget) target = generated_target(n_rows, 0);
    TuttiDataset *dataset = tutti_dataset_new_empty(n_rows, MOST_PLAYERS, target);
    gint32 *codes = generated_codes(dataset, MOST_PLAYERS - 1, 300);
    g_autofree double *truths = g_new0(double, n_rows);
    TuttiRandom random = {3};

    for (guint f = 0; f + 1 < MOST_PLAYERS; f++) {
        double *numbers = generated_numbers(dataset, f);

        for (gsize i = 0; i < n_rows; i++)
            truths[i] += numbers[i] = tutti_random_uniform(&random);
    }
    for (gsize i = 0; i < n_rows; i++) {
        codes[i] = (gint32)(i % 301) - 1;
        generated_set_truth(target, i, 1e6 + truths[i] + codes[i] % 2);
    }
    return dataset;
}

static void
test_deep_tree_far_from_zero(void)
{
    g_auto(Game) game = game_make(wide_dataset(1500), "forest", "trees=1", 0);
    g_autoptr(TuttiContributions) found = explain(&game, 10, TRUE, 1);

    for (gsize row = 0; row < 3; row++)
        assert_shapley(&game, found, row, worth_by_covers, 1e-5);
}

/* As a date's parts do. */
static void
test_features_of_one_column_are_one_player(void)
{
    g_auto(Game) game = game_make(generated_dataset(300, 0, 1), "xgb", "trees=3", 0);
    g_autoptr(TuttiContributions) found = NULL;

    for (guint f = 1; f < game.schema->n_features; f++)
        game.schema->features[f].column--;
    found = explain(&game, 10, TRUE, 1);
    g_assert_cmpuint(found->players.n, ==, game.schema->n_features - 1);
    for (gsize row = 0; row < found->n_rows; row++)
        assert_shapley(&game, found, row, worth_by_covers, 1e-5);
}

static void
test_covers_are_counted_where_a_model_has_none(void)
{
    g_auto(Game) game = game_make(generated_dataset(300, 0, 1), "tree", "depth=5", 0);
    g_autoptr(TuttiContributions) known = explain(&game, 20, TRUE, 1);
    g_autoptr(TuttiContributions) counted = NULL;
    g_auto(TuttiAdditive) sum = {0};

    game.model->klass->as_sum(game.model, 0, &sum);
    g_clear_pointer(&sum.ensemble->trees->covers, g_free);
    counted = explain(&game, 20, TRUE, 1);
    for (gsize i = 0; i < known->n_rows * known->players.n; i++)
        g_assert_cmpfloat_with_epsilon(counted->values[i], known->values[i], 1e-5);
}

static void
test_linear(void)
{
    for (guint n_classes = 0; n_classes <= 3; n_classes += n_classes == 0 ? 2 : 1) {
        g_auto(Game) game = game_make(generated_dataset(200, n_classes, 2), "linear", "", 0);
        g_autoptr(TuttiContributions) found = explain(&game, 30, TRUE, 1);

        g_assert_false(found->is_estimate);
        for (gsize row = 0; n_classes < 3 && row < found->n_rows; row++)
            assert_shapley(&game, found, row, worth_by_rows, 1e-8);
        assert_sums_are_predictions(&game, 20);
    }
}

static void
test_sampling_comes_close(void)
{
    static const char *const learners[] = {"svm", "bayes", "lgbm"};

    for (guint i = 0; i < G_N_ELEMENTS(learners); i++) {
        g_auto(Game) game = game_make(generated_dataset(300, 2, 5), learners[i], "", 1);
        g_autoptr(TuttiContributions) found = explain(&game, 8, FALSE, 1);

        g_assert_true(found->is_estimate && !found->in_log_odds);
        for (gsize row = 0; row < found->n_rows; row++) {
            assert_shapley(&game, found, row, worth_by_rows, 0.03);
            /* The last column is constant. */
            g_assert_cmpfloat(found->values[(found->players.n - 1) * found->n_rows + row], ==, 0);
        }
    }
}

static void
test_rows_threads_and_vectors_change_nothing(void)
{
    for (int sampled = 0; sampled <= 1; sampled++) {
        g_auto(Game) game = game_make(generated_dataset(300, 2, 6), "lgbm", "trees=5", 1);
        gsize n = sampled ? 40 : 300;
        g_autoptr(TuttiContributions) many = explain(&game, n, !sampled, 3);
        g_autoptr(TuttiContributions) few = NULL;
        gboolean had_vectors = tutti_vectors_enabled;

        tutti_vectors_enabled = FALSE;
        few = explain(&game, 5, !sampled, 1);
        tutti_vectors_enabled = had_vectors;
        for (gsize player = 0; player < few->players.n; player++)
            g_assert_cmpmem(few->values + player * 5, 5 * sizeof(double), many->values + player * n,
                            5 * sizeof(double));
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shapley/trees", test_trees);
    g_test_add_func("/shapley/deep-tree", test_deep_tree_far_from_zero);
    g_test_add_func("/shapley/one-player", test_features_of_one_column_are_one_player);
    g_test_add_func("/shapley/no-covers", test_covers_are_counted_where_a_model_has_none);
    g_test_add_func("/shapley/linear", test_linear);
    g_test_add_func("/shapley/sampling", test_sampling_comes_close);
    g_test_add_func("/shapley/repeatable", test_rows_threads_and_vectors_change_nothing);
    return g_test_run();
}
