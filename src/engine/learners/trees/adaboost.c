/* SAMME for classes (Zhu and others, 2009) and AdaBoost.R2 with linear loss for numbers (Drucker,
 * 1997). Both judge a round by its misses: 0 or 1 for a class, or the absolute error as a share of
 * the largest. */
#include "engine/base/random.h"
#include "engine/base/sum.h"
#include "engine/learners/recipe.h"
#include "engine/learners/trees/binned.h"
#include "engine/learners/trees/boosted-private.h"
#include "engine/learners/trees/growth.h"
#include "engine/learners/trees/params.h"
#include "engine/learners/trees/samme.h"
#include "engine/learners/trees/trees.h"
#include "engine/model/sweep.h"
#include "engine/tree/cart.h"
#include "engine/tree/thresholds.h"

#include <float.h>

/* An error within rounding of chance is chance. */
#define CHANCE_MARGIN 1e-12

typedef struct {
    const TuttiFit *fit;
    TuttiBoosted *model;
    TuttiBinned binned; /* Its weights are the present round's. */
    TuttiCart *cart;
    double *misses;
} Boosting;

static void
normalise(double *weights, gsize n_rows)
{
    TuttiSum sum = {0};
    double total;

    for (gsize row = 0; row < n_rows; row++)
        tutti_sum_add(&sum, weights[row]);
    total = tutti_sum_get(&sum);
    for (gsize row = 0; row < n_rows; row++)
        weights[row] /= total;
}

static void
find_misses(const TuttiTree *tree, const TuttiRouter *router, const TuttiTarget *target,
            TuttiRows rows, double *misses)
{
    guint32 leaves[TUTTI_ROUTE_BLOCK];

    for (gsize first = 0; first < rows.n; first += TUTTI_ROUTE_BLOCK) {
        gsize n = MIN(TUTTI_ROUTE_BLOCK, rows.n - first);

        tutti_tree_route(tree, router, first, n, leaves);
        for (gsize i = 0; i < n; i++) {
            const TuttiLeafValue *leaf = &tree->leaves[leaves[i]];
            gsize row = tutti_rows_at(rows, first + i);

            misses[first + i] = target->n_classes > 0 ? leaf->top_class != target->classes[row]
                                                      : fabs(leaf->value - target->values[row]);
        }
    }
}

/* Multiplies each weight by exp(α × miss), here less α all round so that nothing overflows. */
static void
reweight(const TuttiBoosted *self, const TuttiRound *round, const double *misses, gsize n_rows,
         double *weights)
{
    double factors[] = {exp(-round->alpha), 1};

    if (!(round->error > 0))
        return;
    for (gsize row = 0; row < n_rows; row++) {
        if (self->scheme == TUTTI_SCHEME_SAMME)
            weights[row] *= factors[misses[row] > 0];
        else
            weights[row] *= exp(round->alpha * (MIN(misses[row] / round->largest_miss, 1) - 1));
    }
    normalise(weights, n_rows);
}

void
tutti_boosted_reweight(const TuttiBoosted *self, guint round, const TuttiRouter *router,
                       const TuttiTarget *target, TuttiRows rows, double *weights)
{
    g_autofree double *misses = NULL;

    g_return_if_fail(self->scheme != TUTTI_SCHEME_GRADIENT && round < self->n_rounds);

    misses = g_new(double, rows.n);
    find_misses(self->rounds[round].trees, router, target, rows, misses);
    reweight(self, &self->rounds[round], misses, rows.n, weights);
}

/* Draws as many rows as there are, each by its weight, and writes how often each came up. Running
 * sums of exponential gaps are sorted uniform draws, so one pass places them all. */
static void
resample(const double *weights, gsize n_rows, guint64 seed, double *counts)
{
    g_autofree double *draws = g_new(double, n_rows + 1);
    TuttiRandom random = {seed};
    double span = 0, reached = 0;
    gsize placed = 0, last = 0;

    for (gsize i = 0; i <= n_rows; i++)
        draws[i] = span -= log(1 - tutti_random_uniform(&random));
    for (gsize row = 0; row < n_rows; row++) {
        gsize before = placed;

        reached += weights[row] * span;
        while (placed < n_rows && draws[placed] < reached)
            placed++;
        counts[row] = (double)(placed - before);
        last = weights[row] > 0 ? row : last;
    }
    counts[last] += (double)(n_rows - placed);
}

static void
grow_round(Boosting *self, TuttiRound *round)
{
    const TuttiBinned *binned = &self->binned;
    const double *weights = binned->weights;
    guint64 seed = tutti_seed_derive(self->fit->seed, self->model->n_rounds);
    TuttiSum error = {0};
    double largest = 0;

    if (binned->n_classes == 0) {
        resample(weights, binned->rows.n, tutti_seed_derive(seed, 0), self->misses);
        weights = self->misses;
    }
    round->trees[0] = tutti_cart_grow(self->cart, weights, seed, NULL);
    tutti_tree_plan_sweeps(round->trees);

    find_misses(round->trees, &binned->bins->router, self->fit->dataset->target, binned->rows,
                self->misses);
    for (gsize row = 0; row < binned->rows.n; row++) {
        tutti_sum_add(&error, binned->weights[row] * self->misses[row]);
        if (self->misses[row] > largest && binned->weights[row] > 0)
            largest = self->misses[row];
    }
    round->largest_miss = largest;
    round->error = largest > 0 ? tutti_sum_get(&error) / largest : 0;
}

static TuttiStop
boost_once(Boosting *self)
{
    TuttiBoosted *model = self->model;
    TuttiRound *round = tutti_boosted_open_round(model);
    gboolean is_samme = model->scheme == TUTTI_SCHEME_SAMME;
    guint n_classes = is_samme ? model->n_present : 2;
    TuttiStop stop = TUTTI_STOP_NONE;

    grow_round(self, round);
    if (round->error < DBL_MIN) {
        stop = TUTTI_STOP_PERFECT;
    } else if (round->error >= 1 - 1.0 / n_classes - CHANCE_MARGIN) {
        stop = TUTTI_STOP_TOO_WEAK;
        /* A first tree of numbers is still better than none. */
        if (is_samme || model->n_rounds > 1) {
            tutti_boosted_keep_rounds(model, model->n_rounds - 1);
            return stop;
        }
    } else {
        round->alpha = model->rate * tutti_samme_alpha(round->error, n_classes);
        reweight(model, round, self->misses, self->binned.rows.n, self->binned.weights);
    }
    return stop;
}

static gboolean
boost(Boosting *self, guint n_rounds, GError **error)
{
    const TuttiBinned *binned = &self->binned;
    const TuttiRun *run = self->fit->run;
    TuttiCartSettings settings = {
        .n_classes = binned->n_classes,
        .values = binned->values,
        .classes = binned->classes,
        .max_depth = (guint)tutti_fit_number(self->fit, "depth"),
    };
    g_autoptr(TuttiCart) cart = tutti_cart_new(binned->bins, &settings, run);
    g_autofree double *misses = g_new(double, binned->rows.n);
    TuttiStop stop = TUTTI_STOP_NONE;

    self->cart = cart;
    self->misses = misses;
    normalise(binned->weights, binned->rows.n);
    while (stop == TUTTI_STOP_NONE && self->model->n_rounds < n_rounds &&
           !tutti_run_is_cancelled(run)) {
        stop = boost_once(self);
        if (stop == TUTTI_STOP_NONE && !tutti_growth_check_round(self->model, n_rounds, error))
            return FALSE;
        tutti_run_report(run, (double)self->model->n_rounds / n_rounds);
    }
    tutti_boosted_stop(self->model, stop);
    tutti_ensemble_take_thresholds(&self->model->ensemble, binned->cuts, run);
    return TRUE;
}

static TuttiModel *
fit_adaboost(const TuttiFit *fit, GError **error)
{
    guint n_classes = fit->dataset->target->n_classes;
    guint n_rounds = (guint)tutti_fit_number(fit, "trees");
    TuttiBoosted *boosted = tutti_boosted_new(n_classes > 0 ? TUTTI_SCHEME_SAMME : TUTTI_SCHEME_R2,
                                              n_classes, fit->dataset->n_features, n_rounds);
    g_autoptr(TuttiModel) model = &boosted->model;
    Boosting boosting = {.fit = fit, .model = boosted};
    double work_bytes = tutti_cart_memory(fit->rows.n, n_classes, tutti_run_threads(fit->run)) +
                        (double)fit->rows.n * 2 * sizeof(double);
    gboolean ready = tutti_binned_init(&boosting.binned, fit, NULL, work_bytes, error);

    boosted->rate = tutti_fit_number(fit, "rate");
    tutti_fit_baseline(fit, boosted->start);
    for (guint c = 0; c < n_classes; c++)
        boosted->n_present += boosted->start[c] > 0;
    ready = ready && boost(&boosting, n_rounds, error);
    tutti_binned_clear(&boosting.binned);
    return ready && tutti_run_check(fit->run, error) ? g_steal_pointer(&model) : NULL;
}

static const TuttiParam params[] = {
    TUTTI_PARAM_ROUNDS("50"),
    TUTTI_PARAM_DEPTH("1", "3"),
    TUTTI_PARAM_RATE("1"),
    {NULL},
};

const TuttiLearner tutti_learner_adaboost = {
    .id = "adaboost",
    .title = N_("AdaBoost"),
    .help = N_("Small trees in turn, each giving more weight to the rows that the last got wrong."),
    .family = TUTTI_FAMILY_BOOSTED,
    .params = params,
    .fit = fit_adaboost,
};
