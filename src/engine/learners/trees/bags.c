#include "engine/learners/trees/forest.h"

#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/learners/jobs.h"
#include "engine/learners/trees/binned.h"
#include "engine/tree/cart.h"

#define TYPICAL_DEPTH 12

typedef struct {
    TuttiModel model;
    TuttiForestSettings settings;
    guint64 seed;
    TuttiCuts *cuts;
    TuttiTree *trees;
    double *gains; /* By feature. */
    gsize n_fit_rows;
    gsize n_rows;       /* Those with some weight, which are the ones drawn from. */
    guint32 *positions; /* Of each of these among the fit's rows. */
} Forest;

typedef struct {
    Forest *forest;
    const TuttiBinned *binned;
    TuttiCartSettings cart;
    double *gains; /* By tree, then feature. */
} Planting;

static void
add_tree(const Forest *self, const TuttiTree *tree, const TuttiBins *bins, gsize first, gsize n,
         double *out)
{
    guint32 leaves[TUTTI_ROUTE_BLOCK];

    if (tree->n_classes == 0) {
        tutti_tree_add_values(tree, bins, first, n, out);
        return;
    }
    tutti_tree_route(tree, bins, first, n, leaves);
    for (gsize i = 0; i < n; i++) {
        const TuttiNode *leaf = &tree->nodes[leaves[i]];
        double soft = leaf->n_shares == 0 ? 0 : self->settings.soft ? 1 : TUTTI_VOTE_TIE_BREAKER;

        if (soft > 0)
            tutti_tree_add_shares(tree, leaves[i], soft, out + i * tree->n_classes);
        out[i * tree->n_classes + leaf->top_class] += 1 - soft;
    }
}

static void
predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
        const TuttiRun *run)
{
    const Forest *self = (const Forest *)model;
    g_autoptr(TuttiBins) bins = tutti_dataset_bin(dataset, rows, self->cuts, run);
    gsize block = tutti_predict_block_rows(rows.n, run);
    int n_threads = tutti_run_threads_for(run, rows.n * TYPICAL_DEPTH * self->settings.n_trees);

#pragma omp parallel for num_threads(n_threads) schedule(dynamic)
    for (gsize first = 0; first < rows.n; first += block) {
        gsize n = MIN(block, rows.n - first);
        double *sums = out + first * model->n_outputs;

        if (tutti_run_is_cancelled(run))
            continue;
        memset(sums, 0, n * model->n_outputs * sizeof *sums);
        for (guint i = 0; i < self->settings.n_trees && !tutti_run_is_cancelled(run); i++)
            add_tree(self, &self->trees[i], bins, first, n, sums);
        for (gsize i = 0; i < n * model->n_outputs; i++)
            sums[i] /= self->settings.n_trees;
    }
}

static void
predict_bag(const TuttiModel *model, guint bag, const TuttiDataset *dataset, TuttiRows rows,
            double *out, const TuttiRun *run)
{
    const Forest *self = (const Forest *)model;
    g_autoptr(TuttiBins) bins = tutti_dataset_bin(dataset, rows, self->cuts, run);
    gsize block = tutti_predict_block_rows(rows.n, run);
    int n_threads = tutti_run_threads_for(run, rows.n * TYPICAL_DEPTH);

#pragma omp parallel for num_threads(n_threads) schedule(dynamic)
    for (gsize first = 0; first < rows.n; first += block)
        if (!tutti_run_is_cancelled(run))
            tutti_tree_predict(&self->trees[bag], bins, first, MIN(block, rows.n - first),
                               out + first * model->n_outputs);
}

/* How often the bag drew each of the rows that have some weight. */
static guint32 *
draw_bag(const Forest *self, guint bag)
{
    guint32 *counts = g_new0(guint32, self->n_rows);
    TuttiRandom random = {tutti_seed_derive(self->seed, 2 * (guint64)bag)};
    gsize n_draws = MAX(1, self->settings.n_draws * self->n_rows / self->n_fit_rows);

    if (self->settings.n_draws == 0) {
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
    const Forest *self = (const Forest *)model;
    g_autofree guint32 *counts = draw_bag(self, bag);

    memset(by_training_row, 0, self->n_fit_rows * sizeof *by_training_row);
    for (gsize row = 0; row < self->n_rows; row++)
        by_training_row[self->positions[row]] = counts[row];
}

static void
add_importance(const TuttiModel *model, double *by_feature)
{
    const Forest *self = (const Forest *)model;

    tutti_gains_add_shares(self->gains, self->cuts->n_features, by_feature);
}

static void
clear(TuttiModel *model)
{
    Forest *self = (Forest *)model;

    for (guint i = 0; i < self->settings.n_trees; i++)
        tutti_tree_clear(&self->trees[i]);
    g_free(self->trees);
    g_free(self->cuts);
    g_free(self->gains);
    g_free(self->positions);
}

static const TuttiModelClass single_class = {predict, clear, add_importance};
static const TuttiModelClass bagged_class = {predict, clear, add_importance, count_draws,
                                             predict_bag};

static gboolean
grow_bag(guint bag, const TuttiRun *run, gpointer data, GError **error)
{
    const Planting *planting = data;
    Forest *self = planting->forest;
    g_autoptr(TuttiCart) cart = tutti_cart_new(planting->binned->bins, &planting->cart, run);
    g_autofree guint32 *counts = draw_bag(self, bag);
    g_autofree double *weights = g_new(double, self->n_rows);
    TuttiTree *tree = &self->trees[bag];

    for (gsize row = 0; row < self->n_rows; row++)
        weights[row] = counts[row] * planting->binned->weights[row];
    *tree = tutti_cart_grow(cart, weights, tutti_seed_derive(self->seed, 2 * (guint64)bag + 1),
                            planting->gains + (gsize)bag * self->cuts->n_features);

    /* Only a grown tree tells how large they all will be. */
    if (bag == 0 &&
        !tutti_memory_check((double)tutti_tree_size(tree) * self->settings.n_trees, error))
        return FALSE;
    return tutti_run_check(run, error);
}

static gboolean
grow_bags(Forest *self, const TuttiBinned *binned, const TuttiRun *run, GError **error)
{
    const TuttiForestSettings *settings = &self->settings;
    gsize n_features = self->cuts->n_features;
    g_autofree double *gains = g_new0(double, settings->n_trees *n_features);
    Planting planting = {
        .forest = self,
        .binned = binned,
        .cart = {binned->n_classes, binned->values, binned->classes, settings->depth,
                 settings->min_leaf, settings->n_tried},
        .gains = gains,
    };

    if (!tutti_jobs_run(settings->n_trees, settings->n_trees > 1, grow_bag, &planting, run, error))
        return FALSE;
    self->gains = g_new0(double, n_features);
    for (gsize i = 0; i < settings->n_trees * n_features; i++)
        self->gains[i % n_features] += gains[i];
    return TRUE;
}

TuttiModel *
tutti_forest_fit(const TuttiFit *fit, const TuttiForestSettings *settings, GError **error)
{
    gboolean is_bagged = settings->n_trees > 1 || settings->n_draws > 0;
    Forest *self = tutti_model_new(sizeof *self, is_bagged ? &bagged_class : &single_class,
                                   tutti_fit_n_outputs(fit));
    g_autoptr(TuttiModel) model = &self->model;
    g_auto(TuttiBinned) binned = {TUTTI_SPACING_FINE_TAILS};
    guint n_at_once = MIN((guint)tutti_run_threads(fit->run), settings->n_trees);
    double work_bytes = n_at_once * tutti_cart_memory(fit->rows.n, model->n_outputs, 1) +
                        (double)settings->n_trees * fit->dataset->n_features * sizeof(double);

    model->n_bags = is_bagged ? settings->n_trees : 0;
    self->settings = *settings;
    self->seed = fit->seed;
    self->trees = g_new0(TuttiTree, settings->n_trees);
    if (!tutti_binned_init(&binned, fit, &self->cuts, work_bytes, error))
        return NULL;
    self->n_fit_rows = fit->rows.n;
    self->n_rows = binned.rows.n;
    self->positions = g_steal_pointer(&binned.positions);
    return grow_bags(self, &binned, fit->run, error) ? g_steal_pointer(&model) : NULL;
}
