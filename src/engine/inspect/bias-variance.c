#include "engine/inspect/bias-variance.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/random.h"
#include "engine/data/rows.h"
#include "engine/inspect/study.h"
#include "engine/learners/jobs.h"
#include "engine/learners/titles.h"
#include "engine/metrics/scores.h"

#include <glib/gi18n-lib.h>

#define N_RESAMPLES 20
#define FEWEST_TRAINING_ROWS 8
#define MOST_ROWS 2000
#define MOST_HELD_OUT_CELLS 200000
#define MOST_SETTINGS 3

/* The stumps are boosted by gradient, since AdaBoost's vote shares are not meant as probabilities
 * and the Brier score would punish them for it. */
static const struct {
    const char *id, *title, *learner;
    const char *settings[MOST_SETTINGS][2];
} subjects[TUTTI_N_STANDARD_SUBJECTS] = {
    {"deep-tree", N_("Deep tree"), "tree"},
    {"bagged-trees", N_("Bagged trees"), "bagging", {{"bags", "25"}, {"vote", "soft"}}},
    /* Translators: a decision tree with a single split. */
    {"stump", N_("Stump"), "tree", {{"depth", "1"}}},
    {"boosted-stumps",
     N_("Boosted stumps"),
     "gradient-boost",
     {{"depth", "1"}, {"trees", "100"}, {"rate", "0.3"}}},
};

/* The same resamples and held-out rows serve every learner. */
typedef struct {
    const TuttiPlan *plan;
    TuttiRows pool;
    gsize n_training;
    TuttiRows held_out;
    const TuttiTarget *truth; /* Of `held_out`. */
    gsize n_cells;            /* In one model's predictions. */
} Bench;

static TuttiRecipe *
subject_recipe(TuttiSubject subject, GError **error)
{
    const TuttiLearner *learner = tutti_learner_find(subjects[subject].learner, error);
    g_autoptr(TuttiRecipe) recipe = NULL;

    if (learner == NULL)
        return NULL;
    recipe = tutti_recipe_new(learner, subjects[subject].id);
    for (guint i = 0; i < MOST_SETTINGS; i++) {
        const char *const *setting = subjects[subject].settings[i];

        if (setting[0] != NULL && !tutti_recipe_set(recipe, setting[0], setting[1], error))
            return NULL;
    }
    return g_steal_pointer(&recipe);
}

typedef struct {
    const Bench *bench;
    const TuttiRecipe *recipe;
    double *predictions; /* Of each resample in turn. */
} Trial;

/* Rows are drawn without replacement: a repeated row would lie on both sides of a learner's own
 * early-stopping split. */
static gboolean
retrain(guint resample, const TuttiRun *run, gpointer data, GError **error)
{
    const Trial *trial = data;
    const Bench *bench = trial->bench;
    guint64 seed = tutti_seed_derive(bench->plan->seed, resample);
    g_auto(TuttiSample) sample = tutti_sample_rows(bench->pool, bench->n_training, seed);
    TuttiRun silent = tutti_run_quiet(run, tutti_run_threads(run));
    TuttiFit fit = {bench->plan->train,         sample.rows, NULL, trial->recipe,
                    tutti_seed_derive(seed, 0), run};
    g_autoptr(TuttiModel) model = tutti_model_fit(&fit, error);

    return model != NULL &&
           tutti_model_predict(model, bench->plan->scored, bench->held_out,
                               trial->predictions + resample * bench->n_cells, &silent, error);
}

/* The MSE or the Brier score of one set of outputs. */
static double
score(const TuttiTarget *truth, double *outputs)
{
    TuttiPredictions predictions = {truth->n_rows, truth->n_classes};

    *(truth->n_classes > 0 ? &predictions.probabilities : &predictions.values) = outputs;
    return tutti_score_measure(truth, &predictions,
                               truth->n_classes > 0 ? TUTTI_METRIC_BRIER : TUTTI_METRIC_MSE, NULL,
                               NULL);
}

static void
decompose(const Bench *bench, double *predictions, TuttiDecomposition *part)
{
    g_autofree double *means = g_new0(double, bench->n_cells);
    double spread = 0, stray;

    for (guint r = 0; r < N_RESAMPLES; r++) {
        double *outputs = predictions + r * bench->n_cells;

        part->error += score(bench->truth, outputs) / N_RESAMPLES;
        for (gsize i = 0; i < bench->n_cells; i++)
            means[i] += (outputs[i] - means[i]) / (r + 1);
    }
    for (gsize i = 0; i < N_RESAMPLES * bench->n_cells; i++) {
        double gap = predictions[i] - means[i % bench->n_cells];

        spread += gap * gap;
    }
    /* The Brier score of two classes counts only one of them. */
    spread /= (double)N_RESAMPLES * bench->held_out.n * (bench->truth->n_classes == 2 ? 2 : 1);

    /* The mean of a few models still varies, and that variance would pass for bias. */
    part->bias = score(bench->truth, means);
    stray = MIN(spread / (N_RESAMPLES - 1), part->bias);
    part->bias -= stray;
    part->variance = spread + stray;
}

static const TuttiDecomposition *
find_measured(const TuttiBiasVariance *previous, const TuttiRecipe *recipe)
{
    for (guint i = 0; previous != NULL && i < previous->parts->len; i++) {
        const TuttiDecomposition *part = &g_array_index(previous->parts, TuttiDecomposition, i);

        if (tutti_recipe_equal(part->recipe, recipe))
            return part;
    }
    return NULL;
}

static gboolean
measure(const Bench *bench, TuttiDecomposition *part, const TuttiBiasVariance *previous,
        const TuttiRun *run, GError **error)
{
    const TuttiDecomposition *known = find_measured(previous, part->recipe);
    g_autofree double *predictions = NULL;

    if (known != NULL) {
        *part = (TuttiDecomposition){part->recipe, known->error, known->bias, known->variance};
        return TRUE;
    }
    predictions = g_new(double, N_RESAMPLES * bench->n_cells);
    if (!tutti_jobs_run(N_RESAMPLES, TRUE, retrain, &(Trial){bench, part->recipe, predictions}, run,
                        error))
        return FALSE;
    decompose(bench, predictions, part);
    return TRUE;
}

static double
baseline_error(const Bench *bench)
{
    const TuttiTarget *truth = bench->truth;
    guint n_outputs = MAX(truth->n_classes, 1);
    g_autofree double *outputs = g_new0(double, bench->n_cells);

    for (gsize i = 0; i < truth->n_rows; i++)
        if (truth->n_classes > 0)
            outputs[truth->classes[i]] += 1.0 / truth->n_rows;
        else
            outputs[0] += (truth->values[i] - outputs[0]) / (i + 1.0);
    for (gsize i = n_outputs; i < bench->n_cells; i++)
        outputs[i] = outputs[i - n_outputs];
    return score(truth, outputs);
}

static void
decomposition_clear(gpointer data)
{
    g_clear_pointer(&((TuttiDecomposition *)data)->recipe, tutti_recipe_free);
}

TuttiBiasVariance *
tutti_bias_variance_new_empty(guint n_parts)
{
    TuttiBiasVariance *self = g_atomic_rc_box_new0(TuttiBiasVariance);

    self->parts = g_array_new(FALSE, TRUE, sizeof(TuttiDecomposition));
    g_array_set_clear_func(self->parts, decomposition_clear);
    g_array_set_size(self->parts, n_parts);
    return self;
}

/* A learner that was picked before the task changed may no longer apply, and is left out. */
static gboolean
list_parts(TuttiBiasVariance *self, const GPtrArray *extra_recipes, TuttiTask task, GError **error)
{
    for (TuttiSubject subject = 0; subject < TUTTI_N_STANDARD_SUBJECTS; subject++) {
        TuttiDecomposition part = {subject_recipe(subject, error)};

        if (part.recipe == NULL)
            return FALSE;
        g_array_append_val(self->parts, part);
    }
    for (guint i = 0; extra_recipes != NULL && i < extra_recipes->len; i++) {
        const TuttiRecipe *recipe = extra_recipes->pdata[i];

        if (tutti_task_allows(recipe->learner->only_for, task))
            g_array_append_vals(self->parts, &(TuttiDecomposition){tutti_recipe_copy(recipe)}, 1);
    }
    return TRUE;
}

static gboolean
measure_parts(TuttiBiasVariance *self, const Bench *bench, const TuttiBiasVariance *previous,
              const TuttiRun *run, GError **error)
{
    double n_parts = self->parts->len;

    for (guint i = 0; i < self->parts->len; i++) {
        TuttiRun share = tutti_run_part(run, i / n_parts, (i + 1) / n_parts, NULL);

        if (!measure(bench, &g_array_index(self->parts, TuttiDecomposition, i), previous, &share,
                     error))
            return FALSE;
    }
    return TRUE;
}

static TuttiBiasVariance *
new_measured(const TuttiPlan *plan, gsize most_rows, const GPtrArray *extra_recipes,
             const TuttiBiasVariance *previous, const TuttiRun *run, GError **error)
{
    guint n_outputs = MAX(plan->train->target->n_classes, 1);
    g_auto(TuttiSplit) split = tutti_known_split(plan, 0);
    g_auto(TuttiSample) held_out = tutti_sample_rows(
        split.held_out, MIN(MOST_ROWS, MOST_HELD_OUT_CELLS / n_outputs), plan->seed);
    g_autoptr(TuttiTarget) truth =
        tutti_target_select(plan->scored->target, held_out.rows.index, held_out.rows.n);
    Bench bench = {plan,          split.train, MIN(split.train.n / 2, most_rows),
                   held_out.rows, truth,       held_out.rows.n * n_outputs};
    g_autoptr(TuttiBiasVariance) self = tutti_bias_variance_new_empty(0);

    if (held_out.rows.n == 0) {
        tutti_fail(error, TUTTI_ERROR_INPUT,
                   _("Bias and variance cannot be measured, because no held-out row has a value "
                     "for “%s”."),
                   truth->name);
        return NULL;
    }
    if (split.train.n < FEWEST_TRAINING_ROWS) {
        tutti_fail(error, TUTTI_ERROR_INPUT,
                   _("Measuring bias and variance takes at least %1$s training rows, and this data "
                     "gives %2$s."),
                   tutti_format_count(FEWEST_TRAINING_ROWS).text,
                   tutti_format_count(split.train.n).text);
        return NULL;
    }
    self->of_classes = truth->n_classes > 0;
    self->baseline = baseline_error(&bench);
    self->n_resamples = N_RESAMPLES;
    self->n_training = bench.n_training;
    self->n_held_out = held_out.rows.n;
    if (!list_parts(self, extra_recipes, truth->task, error) ||
        !measure_parts(self, &bench, previous, run, error))
        return NULL;
    return g_steal_pointer(&self);
}

TuttiBiasVariance *
tutti_bias_variance_new(TuttiPlan *plan, const GPtrArray *extra_recipes,
                        const TuttiBiasVariance *previous, const TuttiRun *run, GError **error)
{
    return new_measured(plan, MOST_ROWS, extra_recipes, previous, run, error);
}

TuttiBiasVariance *
tutti_bias_variance_new_sampled(const TuttiPlan *plan, gsize n_rows, const TuttiRun *run,
                                GError **error)
{
    return new_measured(plan, n_rows, NULL, NULL, run, error);
}

const char *
tutti_bias_variance_title(const TuttiBiasVariance *self, guint part)
{
    if (part < TUTTI_N_STANDARD_SUBJECTS)
        return _(subjects[part].title);
    return tutti_recipe_title(g_array_index(self->parts, TuttiDecomposition, part).recipe);
}

static void
bias_variance_clear(gpointer data)
{
    TuttiBiasVariance *self = data;

    g_array_unref(self->parts);
}

void
tutti_bias_variance_unref(TuttiBiasVariance *self)
{
    g_atomic_rc_box_release_full(self, bias_variance_clear);
}
