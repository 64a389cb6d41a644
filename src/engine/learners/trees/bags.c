#include "engine/learners/trees/forest.h"

#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/learners/jobs.h"
#include "engine/learners/trees/binned.h"
#include "engine/learners/trees/forest-model.h"
#include "engine/tree/cart.h"
#include "engine/tree/thresholds.h"

typedef struct {
    TuttiForest *forest;
    const TuttiBinned *binned;
    TuttiCartSettings cart;
} Planting;

static gboolean
grow_bag(guint bag, const TuttiRun *run, gpointer data, GError **error)
{
    const Planting *planting = data;
    TuttiForest *self = planting->forest;
    g_autoptr(TuttiCart) cart = tutti_cart_new(planting->binned->bins, &planting->cart, run);
    g_autofree guint32 *counts = tutti_forest_draw_bag(self, bag);
    g_autofree double *weights = g_new(double, self->n_rows);
    TuttiTree *tree = &self->ensemble.trees[bag];

    for (gsize row = 0; row < self->n_rows; row++)
        weights[row] = counts[row] * planting->binned->weights[row];
    *tree =
        tutti_cart_grow(cart, weights, tutti_seed_derive(self->seed, 2 * (guint64)bag + 1), NULL);

    /* Only a grown tree tells how large they all will be. */
    if (!tutti_memory_check(
            (double)(tutti_tree_count_bytes(tree) * (bag == 0 ? self->ensemble.n_trees - 1 : 1)),
            error))
        return FALSE;
    return tutti_run_check(run, error);
}

static gboolean
grow_bags(TuttiForest *self, const TuttiForestSettings *settings, const TuttiBinned *binned,
          const TuttiRun *run, GError **error)
{
    Planting planting = {
        .forest = self,
        .binned = binned,
        .cart = {binned->n_classes, binned->values, binned->classes, settings->depth,
                 settings->min_leaf, settings->n_tried},
    };

    if (!tutti_jobs_run(settings->n_trees, settings->n_trees > 1, grow_bag, &planting, run, error))
        return FALSE;
    tutti_ensemble_take_thresholds(&self->ensemble, binned->cuts, run);
    return TRUE;
}

TuttiModel *
tutti_forest_fit(const TuttiFit *fit, const TuttiForestSettings *settings, GError **error)
{
    gboolean is_bagged = settings->n_trees > 1 || settings->n_draws > 0;
    TuttiForest *self = tutti_forest_new(settings->n_trees, is_bagged, fit->dataset->n_features,
                                         tutti_fit_n_outputs(fit));
    g_autoptr(TuttiModel) model = &self->model;
    g_auto(TuttiBinned) binned = {TUTTI_SPACING_FINE_TAILS};
    guint n_at_once = MIN((guint)tutti_run_threads(fit->run), settings->n_trees);
    double work_bytes = n_at_once * tutti_cart_memory(fit->rows.n, model->n_outputs, 1) +
                        (double)settings->n_trees * fit->dataset->n_features * sizeof(double);

    if (!tutti_binned_init(&binned, fit, NULL, work_bytes, error))
        return NULL;
    self->soft = settings->soft;
    self->seed = fit->seed;
    self->n_draws = settings->n_draws;
    self->n_fit_rows = fit->rows.n;
    self->n_rows = binned.rows.n;
    self->positions = g_steal_pointer(&binned.positions);
    return grow_bags(self, settings, &binned, fit->run, error) ? g_steal_pointer(&model) : NULL;
}
