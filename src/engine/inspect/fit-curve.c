#include "engine/inspect/fit-curve.h"

#include "engine/base/random.h"
#include "engine/base/sum.h"
#include "engine/data/rows.h"
#include "engine/inspect/study.h"
#include "engine/learners/builtin.h"
#include "engine/learners/jobs.h"
#include "engine/learners/trees/trees.h"

/* Some fifty fits must take seconds, so each gets at most this many rows, and fewer if wide. */
#define MOST_ROWS_IF_QUICK 50000
#define MOST_ROWS 4000
#define FEWEST_SAMPLED_ROWS 500
#define WIDE 40
#define MOST_HELD_OUT_ROWS 20000
#define MOST_SPLITS 10
#define MOST_HALVINGS 6
#define FEWEST_ROWS 10

/* A difference counts from this many standard errors, and this share of the error. */
#define NORMAL_AT_FIVE_PERCENT 1.645
#define NOTICEABLE 0.02
/* Along the rows: shares of the held-out error, and of the baseline's. */
#define WIDE_GAP 0.2
#define LEAST_GAP 0.05
#define MOST_OF_BASELINE 0.5

typedef struct {
    guint64 seed;
    guint32 *shuffled; /* Its training rows, so that a smaller sample is part of a larger one. */
    gsize n_training;
    TuttiSample held_out;
    gsize first_loss;
} Split;

typedef struct {
    const TuttiPlan *plan;
    TuttiFitCurve *curve;
    GPtrArray *recipes;               /* For each point, */
    double shares[MOST_HALVINGS + 1]; /* and along the rows, its share of them. */
    Split splits[MOST_SPLITS];
    gsize n_held_out;
    double *losses;   /* By point, then held-out row. */
    double *training; /* By point, then split: the sum of the losses. */
} Sweep;

static void
sweep_clear(Sweep *self)
{
    for (guint i = 0; i < MOST_SPLITS; i++) {
        g_free(self->splits[i].shuffled);
        tutti_sample_clear(&self->splits[i].held_out);
    }
    g_ptr_array_unref(self->recipes);
    g_clear_pointer(&self->curve, tutti_fit_curve_free);
    g_free(self->losses);
    g_free(self->training);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sweep, sweep_clear)

static Sweep
sweep_make(const TuttiPlan *plan, const TuttiLearner *learner, TuttiMeasure measure)
{
    gboolean is_quick = learner == &tutti_learner_linear || learner == &tutti_learner_bayes ||
                        learner == &tutti_learner_tree;
    gsize most = (gsize)(is_quick ? MOST_ROWS_IF_QUICK : MOST_ROWS) * WIDE /
                 MAX(plan->train->n_features, WIDE);
    guint n_splits = MIN(tutti_plan_n_splits(plan), MOST_SPLITS);
    g_autoptr(GArray) scored = g_array_new(FALSE, FALSE, sizeof(guint32));
    Sweep self = {plan, g_new0(TuttiFitCurve, 1),
                  g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free)};

    for (guint i = 0; i < n_splits; i++) {
        g_auto(TuttiSplit) split = tutti_known_split(plan, i);
        Split *own = &self.splits[i];

        *own =
            (Split){split.seed, g_memdup2(split.train.index, (split.train.n + 1) * sizeof(guint32)),
                    MIN(split.train.n, MAX(most, FEWEST_SAMPLED_ROWS)),
                    tutti_sample_rows(split.held_out, MOST_HELD_OUT_ROWS / n_splits, split.seed),
                    scored->len};
        tutti_random_shuffle(&(TuttiRandom){split.seed}, own->shuffled, split.train.n);
        g_array_append_vals(scored, own->held_out.rows.index, own->held_out.rows.n);
        if (own->n_training < split.train.n)
            self.curve->n_sampled = own->n_training;
    }
    self.n_held_out = scored->len;
    self.curve->n_splits = n_splits;
    self.curve->measure = measure;
    self.curve->baseline = tutti_baseline_loss(
        plan->scored->target, (TuttiRows){(guint32 *)scored->data, scored->len}, measure);
    return self;
}

static gsize
count_rows(const Sweep *self, guint point, guint split)
{
    double share = self->shares[0] > 0 ? self->shares[point] : 1;

    return (gsize)ceil(share * self->splits[split].n_training);
}

static gboolean
measure_losses(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows,
               TuttiMeasure measure, double *losses, const TuttiRun *run, GError **error)
{
    const TuttiTarget *target = dataset->target;
    g_autofree double *out = g_new(double, rows.n * model->n_outputs + 1);
    TuttiRun quiet = tutti_run_quiet(run, tutti_run_threads(run));

    if (!tutti_model_predict(model, dataset, rows, out, &quiet, error))
        return FALSE;
    for (gsize i = 0; i < rows.n; i++) {
        double *own = out + i * model->n_outputs;
        gint32 label = (gint32)tutti_most_probable(own, model->n_outputs);

        losses[i] =
            tutti_prediction_loss(&(TuttiPredictions){1, target->n_classes, own, &label, own}, 0,
                                  tutti_truth_at(target, rows.index[i]), measure);
    }
    return TRUE;
}

static int
compare_rows(const void *a, const void *b)
{
    return (*(const guint32 *)a > *(const guint32 *)b) -
           (*(const guint32 *)a < *(const guint32 *)b);
}

static gboolean
fit_point(guint job, const TuttiRun *run, gpointer data, GError **error)
{
    const Sweep *self = data;
    guint point = job / self->curve->n_splits, index = job % self->curve->n_splits;
    const Split *split = &self->splits[index];
    gsize n = count_rows(self, point, index);
    g_autofree guint32 *rows = g_memdup2(split->shuffled, (n + 1) * sizeof(guint32));
    g_autofree double *losses = g_new(double, n + 1);
    TuttiFit fit = {self->plan->train,           {rows, n},   NULL,
                    self->recipes->pdata[point], split->seed, run};
    g_autoptr(TuttiModel) model = NULL;

    qsort(rows, n, sizeof *rows, compare_rows);
    model = tutti_model_fit(&fit, error);
    if (model == NULL ||
        !measure_losses(model, fit.dataset, fit.rows, self->curve->measure, losses, run, error))
        return FALSE;
    self->training[job] = tutti_moments(losses, n).mean * n;
    return measure_losses(model, self->plan->scored, split->held_out.rows, self->curve->measure,
                          self->losses + point * self->n_held_out + split->first_loss, run, error);
}

static gboolean
sweep_run(Sweep *self, guint n_points, const TuttiRun *run, GError **error)
{
    TuttiFitCurve *curve = self->curve;
    guint n_fitted = self->recipes->len, n_jobs = n_fitted * curve->n_splits;

    curve->n_points = n_points;
    curve->points = g_new0(TuttiFitPoint, n_points + 1);
    self->losses = g_new(double, n_fitted * self->n_held_out + 1);
    self->training = g_new0(double, n_jobs);
    if (!tutti_jobs_run(n_jobs, TRUE, fit_point, self, run, error))
        return FALSE;
    for (guint i = 0; i < n_fitted; i++) {
        TuttiFitPoint *point = &curve->points[i];

        for (guint split = 0; split < curve->n_splits; split++) {
            point->n_rows += count_rows(self, i, split);
            point->training += self->training[i * curve->n_splits + split];
        }
        point->training /= point->n_rows;
        point->n_rows = (gsize)round((double)point->n_rows / curve->n_splits);
        point->held_out = tutti_moments(self->losses + i * self->n_held_out, self->n_held_out).mean;
        if (i < n_points && point->held_out < curve->points[curve->best].held_out)
            curve->best = i;
    }
    return TRUE;
}

/* On the same held-out rows. */
static gboolean
is_clearly_worse(const Sweep *self, guint point, guint other)
{
    gsize n = self->n_held_out;
    g_autofree double *differences = g_new(double, n + 1);
    TuttiMoments moments;

    for (gsize i = 0; i < n; i++)
        differences[i] = self->losses[point * n + i] - self->losses[other * n + i];
    moments = tutti_moments(differences, n);
    return moments.mean > NORMAL_AT_FIVE_PERCENT * sqrt(moments.variance / n) &&
           moments.mean > NOTICEABLE * self->curve->points[other].held_out;
}

TuttiFitCurve *
tutti_validation_curve_new(const TuttiPlan *plan, const TuttiRecipe *recipe,
                           const TuttiVaried *setting, TuttiMeasure measure, const TuttiRun *run,
                           GError **error)
{
    g_autoptr(GPtrArray) values =
        tutti_varied_list_values(setting, recipe, plan->train->n_features);
    g_auto(Sweep) self = sweep_make(plan, recipe->learner, measure);
    TuttiFitCurve *curve = self.curve;
    guint n_points = values->len;

    if (!g_ptr_array_find_with_equal_func(values, setting->value, g_str_equal, &curve->own)) {
        curve->own = n_points;
        g_ptr_array_add(values, g_strdup(setting->value));
    }
    for (guint i = 0; i < values->len; i++) {
        g_ptr_array_add(self.recipes, tutti_recipe_copy(recipe));
        if (!tutti_recipe_set(self.recipes->pdata[i], setting->id, values->pdata[i], error))
            return NULL;
    }
    if (!sweep_run(&self, n_points, run, error))
        return NULL;
    if (curve->own < n_points &&
        curve->points[curve->own].held_out == curve->points[curve->best].held_out)
        curve->best = curve->own;
    for (guint i = 0; i < values->len; i++) {
        TuttiFitPoint *point = &curve->points[i];

        point->value = g_strdup(values->pdata[i]);
        if (is_clearly_worse(&self, i, curve->best))
            point->quality = point->training > curve->points[curve->best].training ? TUTTI_FIT_UNDER
                                                                                   : TUTTI_FIT_OVER;
    }
    return g_steal_pointer(&self.curve);
}

TuttiFitCurve *
tutti_learning_curve_new(const TuttiPlan *plan, const TuttiRecipe *recipe, TuttiMeasure measure,
                         const TuttiRun *run, GError **error)
{
    g_auto(Sweep) self = sweep_make(plan, recipe->learner, measure);
    TuttiFitCurve *curve = self.curve;
    int last =
        CLAMP((int)log2(MAX((double)self.splits[0].n_training / FEWEST_ROWS, 1)), 1, MOST_HALVINGS);

    for (int i = 0; i <= last; i++) {
        self.shares[i] = exp2(i - last);
        g_ptr_array_add(self.recipes, tutti_recipe_copy(recipe));
    }
    if (!sweep_run(&self, last + 1, run, error))
        return NULL;
    for (TuttiFitPoint *point = curve->points; point <= curve->points + last; point++) {
        if (point->held_out - point->training >
            MAX(WIDE_GAP * point->held_out, LEAST_GAP * curve->baseline))
            point->quality = TUTTI_FIT_OVER;
        else if (point->training > MOST_OF_BASELINE * curve->baseline)
            point->quality = TUTTI_FIT_UNDER;
    }
    curve->own = last;
    curve->still_falls = is_clearly_worse(&self, last - 1, last);
    return g_steal_pointer(&self.curve);
}

void
tutti_fit_curve_free(TuttiFitCurve *self)
{
    for (guint i = 0; self->points != NULL && i <= self->n_points; i++)
        g_free(self->points[i].value);
    g_free(self->points);
    g_free(self);
}
