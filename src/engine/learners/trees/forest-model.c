#include "engine/learners/trees/forest-model.h"

#include "engine/base/random.h"
#include "engine/base/variant.h"
#include "engine/learners/trees/blocks.h"
#include "engine/model/additive.h"
#include "engine/model/ensemble-variant.h"
#include "engine/model/vote.h"

typedef struct {
    const TuttiTree *trees;
    gsize n_trees;
    gboolean soft;
} Voters;

static void
add_tree(const TuttiTree *tree, gboolean soft, const TuttiRouter *router, double *sums)
{
    double spread = soft ? 1 : TUTTI_VOTE_SUPPORT_PART;
    guint32 leaves[TUTTI_ROUTE_BLOCK];

    if (tree->n_classes == 0) {
        tutti_trees_add_values(tree, 1, 1, router, 0, router->n_rows, sums);
        return;
    }
    for (gsize done = 0; done < router->n_rows; done += TUTTI_ROUTE_BLOCK) {
        gsize n = MIN(TUTTI_ROUTE_BLOCK, router->n_rows - done);

        tutti_tree_route(tree, router, done, n, leaves);
        for (gsize i = 0; i < n; i++, sums += tree->n_classes) {
            TuttiLeafValue leaf = tree->leaves[leaves[i]];

            if (leaf.n_shares > 0)
                tutti_tree_add_shares(tree, leaves[i], spread, sums);
            sums[leaf.top_class] += leaf.n_shares > 0 ? 1 - spread : 1;
        }
    }
}

static void
predict_block(gconstpointer data, const TuttiRouter *router, double *out, const TuttiRun *run)
{
    const Voters *voters = data;
    gsize n = router->n_rows * MAX(voters->trees->n_classes, 1);

    memset(out, 0, n * sizeof *out);
    for (gsize i = 0; i < voters->n_trees && !tutti_run_is_cancelled(run); i++)
        add_tree(&voters->trees[i], voters->soft, router, out);
    for (gsize i = 0; i < n; i++)
        out[i] /= (double)voters->n_trees;
}

static void
predict_by(const TuttiForest *self, Voters voters, const TuttiDataset *dataset, TuttiRows rows,
           double *out, const TuttiRun *run)
{
    TuttiBlockWork work = {&self->ensemble, voters.n_trees, self->model.n_outputs, predict_block,
                           &voters};

    tutti_predict_in_blocks(&work, dataset, rows, out, run);
}

static void
predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
        const TuttiRun *run)
{
    const TuttiForest *self = (const TuttiForest *)model;

    predict_by(self, (Voters){self->ensemble.trees, self->ensemble.n_trees, self->soft}, dataset,
               rows, out, run);
}

static void
predict_bag(const TuttiModel *model, guint bag, const TuttiDataset *dataset, TuttiRows rows,
            double *out, const TuttiRun *run)
{
    const TuttiForest *self = (const TuttiForest *)model;

    predict_by(self, (Voters){&self->ensemble.trees[bag], 1, TRUE}, dataset, rows, out, run);
}

guint32 *
tutti_forest_draw_bag(const TuttiForest *self, guint bag)
{
    guint32 *counts = g_new0(guint32, self->n_rows);
    TuttiRandom random = {tutti_seed_derive(self->seed, 2 * (guint64)bag)};
    gsize n_draws = MAX(1, self->n_draws * self->n_rows / self->n_fit_rows);

    if (self->n_draws == 0) {
        for (gsize row = 0; row < self->n_rows; row++)
            counts[row] = 1;
        return counts;
    }
    for (gsize i = 0; i < n_draws; i++)
        counts[tutti_random_below(&random, self->n_rows)]++;
    return counts;
}

static void
count_draws(const TuttiModel *model, guint bag, guint32 *by_training_row)
{
    const TuttiForest *self = (const TuttiForest *)model;
    g_autofree guint32 *counts = tutti_forest_draw_bag(self, bag);

    memset(by_training_row, 0, self->n_fit_rows * sizeof *by_training_row);
    for (gsize row = 0; row < self->n_rows; row++)
        by_training_row[self->positions[row]] = counts[row];
}

static gboolean
as_sum(const TuttiModel *model, guint output, TuttiAdditive *sum)
{
    const TuttiForest *self = (const TuttiForest *)model;

    sum->by_vote = !self->soft;
    tutti_additive_use_trees(sum, &self->ensemble, 0, 1, 1.0 / (double)self->ensemble.n_trees);
    return TRUE;
}

static void
clear(TuttiModel *model)
{
    TuttiForest *self = (TuttiForest *)model;

    tutti_ensemble_clear(&self->ensemble);
    g_free(self->positions);
}

static gsize
count_bytes(const TuttiModel *model)
{
    const TuttiForest *self = (const TuttiForest *)model;

    return sizeof *self + tutti_ensemble_count_bytes(&self->ensemble) +
           self->n_rows * sizeof *self->positions;
}

static void
store(const TuttiModel *model, GVariantBuilder *record)
{
    const TuttiForest *self = (const TuttiForest *)model;

    tutti_variant_put(record, "bagged", g_variant_new_boolean(model->n_bags > 0));
    tutti_variant_put(record, "soft", g_variant_new_boolean(self->soft));
    tutti_ensemble_store(&self->ensemble, record);
}

static TuttiModel *
restore(GVariant *record, const TuttiSchema *schema)
{
    TuttiForest *self =
        tutti_forest_new(0, FALSE, schema->n_features, tutti_schema_n_outputs(schema));
    g_autoptr(TuttiModel) model = &self->model;
    gboolean is_bagged;

    if (!tutti_variant_read(record, "bagged", "b", &is_bagged) ||
        !tutti_variant_read(record, "soft", "b", &self->soft) ||
        !tutti_ensemble_restore(&self->ensemble, record, schema, schema->n_classes) ||
        self->ensemble.n_trees == 0)
        return NULL;
    model->n_bags = is_bagged ? self->ensemble.n_trees : 0;
    return g_steal_pointer(&model);
}

#define COMMON_METHODS                                                                             \
    .predict = predict, .clear = clear, .as_sum = as_sum, .predict_bag = predict_bag,              \
    .count_bytes = count_bytes, .id = "forest", .store = store, .restore = restore

const TuttiModelClass tutti_forest_class = {COMMON_METHODS};
static const TuttiModelClass drawn_class = {COMMON_METHODS, .count_draws = count_draws};

TuttiForest *
tutti_forest_new(guint n_trees, gboolean is_bagged, guint n_features, guint n_outputs)
{
    TuttiForest *self =
        tutti_model_new(sizeof *self, is_bagged ? &drawn_class : &tutti_forest_class, n_outputs);

    self->model.n_bags = is_bagged ? n_trees : 0;
    self->ensemble = (TuttiEnsemble){.n_trees = n_trees, .trees = g_new0(TuttiTree, n_trees)};
    self->n_features = n_features;
    return self;
}

const TuttiForest *
tutti_forest_from_model(const TuttiModel *model)
{
    return model->klass->predict == predict ? (const TuttiForest *)model : NULL;
}
