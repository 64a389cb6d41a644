#include "engine/learners/trees/gradient.h"

#include "engine/base/machine.h"
#include "engine/learners/recipe.h"
#include "engine/learners/trees/boosted-private.h"
#include "engine/learners/trees/growth.h"
#include "engine/learners/trees/loss.h"
#include "engine/learners/trees/sampling.h"
#include "engine/learners/trees/stopping.h"
#include "engine/tree/crew.h"
#include "engine/tree/thresholds.h"

#include <math.h>

/* A Newton step on a rare class can be thousands of logits long, and is never recovered from. */
#define MAX_LOGIT_STEP 4
#define MIN_SHARE 1e-15
/* Rows times features that keep a further thread busy within one tree. */
#define MIN_THREAD_WORK 32768
/* Beyond this, a tree's threads lose less by waiting than a few classes' by uneven shares. */
#define LARGE_WORK 1000000

/* Grows one tree at a time. */
typedef struct {
    TuttiRun run;
    TuttiNewton *newton;
    TuttiSlope *slopes;
    guint32 *rows;
    gboolean *features;
} Worker;

typedef struct {
    const TuttiFit *fit;
    TuttiGradientSettings settings;
    TuttiBoosted *model;
    TuttiBinned binned;
    TuttiPanels *panels;
    TuttiLoss loss;
    double unit; /* Regression: what the gradients are measured in. */
    float *weights;
    double *scores;
    guint n_workers, n_threads_each;
    Worker *workers;
    guint next_score; /* Of the present round; atomic. */
    guint max_rounds;
    TuttiStopping *stopping; /* May be NULL. */
    GError **error;
    gboolean is_refused;
} Booster;

static void
booster_clear(Booster *self)
{
    for (guint i = 0; self->workers != NULL && i < self->n_workers; i++) {
        tutti_newton_free(self->workers[i].newton);
        g_aligned_free(self->workers[i].slopes);
        g_free(self->workers[i].rows);
        g_free(self->workers[i].features);
    }
    g_free(self->workers);
    g_aligned_free(self->scores);
    g_free(self->weights);
    g_free(self->loss.probabilities);
    g_clear_pointer(&self->panels, tutti_panels_free);
    tutti_binned_clear(&self->binned);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Booster, booster_clear)

/* The threads either share each tree, or take a class each. */
static void
share_threads(Booster *self)
{
    guint n_threads = tutti_run_threads(self->fit->run), n_scores = self->model->n_scores;
    gsize work = self->fit->rows.n * self->fit->dataset->n_features;

    if (n_scores > 1 && (work < LARGE_WORK || n_scores >= 4 * n_threads)) {
        self->n_workers = MIN(n_threads, n_scores);
        self->n_threads_each = 1;
    } else {
        self->n_workers = 1;
        self->n_threads_each = CLAMP(work / MIN_THREAD_WORK, 1, MIN(n_threads, TUTTI_MAX_SHARDS));
    }
}

static double
work_bytes(const Booster *self)
{
    gsize n_rows = self->fit->rows.n;
    guint n_features = self->fit->dataset->n_features;
    double shared = n_features + TUTTI_PANEL_WIDTH + sizeof(float) +
                    self->model->n_scores * (sizeof(double) + sizeof(float));
    double each =
        tutti_newton_memory(n_rows, n_features, self->settings.tree.policy, self->n_threads_each) +
        (double)n_rows * (sizeof(TuttiSlope) + sizeof(guint32));

    return (double)n_rows * shared + self->n_workers * each;
}

static void
find_start(Booster *self)
{
    TuttiBoosted *model = self->model;
    g_autofree double *baseline = g_new(double, model->model.n_outputs);

    tutti_fit_baseline(self->fit, baseline);
    for (guint c = 0; c < model->n_classes; c++) {
        model->n_present += baseline[c] > 0;
        baseline[c] = log(MAX(baseline[c], MIN_SHARE));
    }
    if (model->n_classes == 2)
        model->start[0] = baseline[1] - baseline[0];
    else
        memcpy(model->start, baseline, model->n_scores * sizeof *baseline);
}

/* A power of two near the largest residual, so that scaling by it loses nothing. */
static double
find_unit(const Booster *self)
{
    double largest = 0;

    for (gsize row = 0; self->binned.values != NULL && row < self->binned.rows.n; row++)
        largest = MAX(largest, fabs(self->binned.values[row] - self->model->start[0]));
    return isnormal(largest) ? ldexp(1, ilogb(largest)) : 1;
}

static void
prepare_loss(Booster *self)
{
    const TuttiBoosted *model = self->model;
    gsize n_rows = self->binned.rows.n;
    float n_present = (float)MAX(model->n_present, 2);

    self->unit = find_unit(self);
    self->settings.tree.l1 /= self->unit;
    self->settings.tree.min_gain = self->settings.tree.min_gain / self->unit / self->unit;
    self->settings.tree.max_step = model->n_classes > 0 ? MAX_LOGIT_STEP : INFINITY;
    self->settings.tree.rate = model->rate * self->unit;

    self->weights = g_new(float, n_rows);
    for (gsize row = 0; row < n_rows; row++)
        self->weights[row] = (float)self->binned.weights[row];
    self->scores = tutti_pages_new(model->n_scores * n_rows * sizeof *self->scores);
    tutti_boosted_start_scores(model, n_rows, self->scores);
    self->loss = (TuttiLoss){
        .n_rows = n_rows,
        .n_classes = model->n_classes,
        .n_scores = model->n_scores,
        .values = self->binned.values,
        .classes = self->binned.classes,
        .weights = self->weights,
        .per_unit = 1 / self->unit,
        .hessian_factor = self->settings.doubles_hessians ? 2 : n_present / (n_present - 1),
        .scores = self->scores,
        .probabilities = g_new(float, model->n_scores > 1 ? model->n_scores * n_rows : 0),
    };
}

static void
prepare_workers(Booster *self)
{
    gsize n_rows = self->binned.rows.n, n_features = self->model->n_features;

    self->panels = tutti_panels_new(self->binned.bins, self->fit->run);
    self->workers = g_new(Worker, self->n_workers);
    for (Worker *worker = self->workers; worker < self->workers + self->n_workers; worker++) {
        worker->run = tutti_run_quiet(self->fit->run, (int)self->n_threads_each);
        worker->newton = tutti_newton_new(self->panels, &self->settings.tree, &worker->run);
        worker->slopes = tutti_pages_new(n_rows * sizeof *worker->slopes);
        worker->rows = g_new(guint32, n_rows);
        worker->features = g_new(gboolean, n_features);
    }
}

static TuttiNewtonSample
draw_sample(const Booster *self, Worker *worker, guint score)
{
    const TuttiBoosted *model = self->model;
    const TuttiGradientSettings *settings = &self->settings;
    TuttiRandom random = {
        tutti_seed_derive(self->fit->seed, (guint64)model->n_rounds * model->n_scores + score)};
    gsize n_rows = self->binned.rows.n;
    TuttiNewtonSample sample = {worker->slopes, self->weights, .n_rows = n_rows};

    /* In the first rounds all the slopes are steep. */
    if (settings->goss && model->n_rounds > 1 / model->rate) {
        sample.n_rows = tutti_draw_steep_rows(&random, worker->slopes, n_rows, worker->rows);
        sample.rows = worker->rows;
    } else if (settings->row_share < 1) {
        sample.n_rows =
            tutti_draw_rows(&random, settings->row_share, worker->slopes, n_rows, worker->rows);
        sample.rows = worker->rows;
    }
    if (settings->tree.random_thresholds)
        sample.seed = tutti_random_next(&random);
    if (settings->feature_share < 1) {
        tutti_draw_features(&random, settings->feature_share, worker->features, model->n_features);
        sample.features = worker->features;
    }
    return sample;
}

static void
grow_tree(const Booster *self, Worker *worker, gsize score, TuttiTree *tree)
{
    TuttiNewtonSample sample;

    tutti_loss_find_slopes(&self->loss, score, worker->slopes, self->n_threads_each);
    sample = draw_sample(self, worker, score);
    *tree = tutti_newton_grow(worker->newton, &sample, self->scores + score * self->binned.rows.n,
                              NULL);
}

static void
grow_trees(gpointer data, guint worker)
{
    Booster *self = data;
    TuttiRound *round = &self->model->rounds[self->model->n_rounds - 1];
    guint score;

    while ((score = g_atomic_int_add(&self->next_score, 1)) < self->model->n_scores &&
           !tutti_run_is_cancelled(self->fit->run))
        grow_tree(self, &self->workers[worker], score, &round->trees[score]);
}

/* FALSE where no later round could find a split either. */
static gboolean
grow_round(Booster *self)
{
    TuttiBoosted *model = self->model;
    TuttiRound *round = tutti_boosted_open_round(model);
    gboolean can_go_on = self->settings.row_share < 1 || self->settings.feature_share < 1 ||
                         self->settings.tree.random_thresholds;

    tutti_loss_begin_round(&self->loss, self->n_workers * self->n_threads_each);
    self->next_score = 0;
    tutti_tasks_run(self->n_workers, self->n_workers, grow_trees, self);

    for (gsize score = 0; score < model->n_scores; score++)
        can_go_on |= round->trees[score].n_nodes > 1;
    return can_go_on;
}

static void
boost(gpointer data)
{
    Booster *self = data;
    TuttiStopping *stopping = self->stopping;
    TuttiBoosted *model = self->model;
    TuttiStop stop = TUTTI_STOP_NONE;

    while (model->n_rounds < self->max_rounds) {
        gboolean has_split = grow_round(self);

        if (tutti_run_is_cancelled(self->fit->run))
            return;
        if (!has_split) {
            tutti_boosted_keep_rounds(model, model->n_rounds - 1);
            stop = TUTTI_STOP_NO_SPLIT;
            break;
        }
        if (stopping != NULL && !tutti_stopping_go_on(stopping, model))
            break;
        self->is_refused =
            !tutti_growth_check_round(model, stopping != NULL ? 0 : self->max_rounds, self->error);
        if (self->is_refused)
            return;
        tutti_run_report(self->fit->run, (double)model->n_rounds / self->max_rounds);
    }
    if (stopping != NULL && tutti_stopping_rewind(stopping, model))
        stop = TUTTI_STOP_HELD_OUT;
    tutti_boosted_stop(model, stop);
}

TuttiModel *
tutti_gradient_boost(const TuttiFit *fit, TuttiGradientSettings settings, guint n_rounds,
                     TuttiStopping *stopping, GError **error)
{
    if (!tutti_growth_check_list(n_rounds, fit->dataset->target->n_classes, error))
        return NULL;

    TuttiBoosted *boosted = tutti_boosted_new(
        TUTTI_SCHEME_GRADIENT, fit->dataset->target->n_classes, fit->dataset->n_features, n_rounds);
    g_autoptr(TuttiModel) model = &boosted->model;
    g_auto(Booster) self = {
        .fit = stopping != NULL ? &stopping->training : fit,
        .settings = settings,
        .model = boosted,
        .max_rounds = n_rounds,
        .stopping = stopping,
        .error = error,
    };

    boosted->rate = tutti_fit_number(fit, "rate");
    self.settings.tree.policy.max_depth = (guint)tutti_fit_number(fit, "depth");
    share_threads(&self);
    if (!tutti_binned_init(&self.binned, self.fit, NULL, work_bytes(&self), error))
        return NULL;
    find_start(&self);
    if (stopping != NULL && !tutti_stopping_begin(stopping, boosted, self.binned.cuts, error))
        return NULL;
    prepare_loss(&self);
    prepare_workers(&self);
    tutti_crew_lead(self.n_workers * self.n_threads_each, boost, &self);
    if (self.is_refused)
        return NULL;
    tutti_ensemble_take_thresholds(&boosted->ensemble, self.binned.cuts, fit->run);
    return tutti_run_check(fit->run, error) ? g_steal_pointer(&model) : NULL;
}
