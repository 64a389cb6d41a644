#include "engine/inspect/study-private.h"

#include "engine/inspect/slice.h"
#include "engine/model/predictor.h"

static const char *const curve_ids[TUTTI_N_CURVES] = {
    "weight",    "weighted-error",    "training", "held-out", "out-of-bag",     "hard-vote",
    "soft-vote", "accuracy-weighted", "average",  "median",   "error-weighted",
};

static const char *const measure_ids[] = {"mse", "share-wrong", "log-loss", "cost"};

const char *
tutti_curve_id(TuttiCurve curve)
{
    return curve_ids[curve];
}

const char *
tutti_measure_id(TuttiMeasure measure)
{
    return measure_ids[measure];
}

TuttiMeasuredRows
tutti_study_choose_rows(TuttiStudy *self, TuttiMeasure measure, gsize most_training,
                        gsize most_held_out)
{
    TuttiMeasuredRows rows = {
        tutti_sample_rows(self->split.train, most_training, self->plan->seed),
        tutti_sample_rows(self->split.held_out, most_held_out, self->plan->seed),
    };

    self->measure = measure;
    self->baseline = tutti_baseline_loss(self->plan->scored->target, rows.held_out.rows, measure);
    self->n_training = rows.training.rows.n;
    self->n_held_out = rows.held_out.rows.n;
    return rows;
}

void
tutti_measured_rows_clear(TuttiMeasuredRows *self)
{
    tutti_sample_clear(&self->training);
    tutti_sample_clear(&self->held_out);
}

double *
tutti_study_add_curve(TuttiStudy *self, TuttiCurve curve)
{
    /* The spare number tells a curve of no steps from one that does not apply. */
    return self->curves[curve] = g_new0(double, self->n_steps + 1);
}

TuttiSplit
tutti_known_split(const TuttiPlan *plan, guint index)
{
    TuttiSplit split = tutti_plan_split(plan, index);
    guint32 *known = g_new(guint32, split.held_out.n + 1);
    gsize n_known = 0;

    for (gsize i = 0; i < split.held_out.n; i++) {
        known[n_known] = tutti_rows_at(split.held_out, i);
        n_known += tutti_target_is_known(plan->scored->target, known[n_known]) != FALSE;
    }
    g_free((gpointer)split.held_out.index);
    split.held_out = (TuttiRows){known, n_known};
    return split;
}

TuttiStudy *
tutti_study_new_empty(TuttiPlan *plan)
{
    TuttiStudy *self = g_atomic_rc_box_new0(TuttiStudy);

    self->plan = tutti_plan_ref(plan);
    self->split = tutti_known_split(plan, 0);
    self->features = tutti_slice_rank_features(plan->train, self->split.train, plan->seed);
    return self;
}

gboolean
tutti_study_has_curve(const TuttiStudy *self, TuttiCurve curve)
{
    return self->curves[curve] != NULL &&
           (!self->plan->is_for_file ||
            curve == (self->plan->is_in_sample ? TUTTI_CURVE_TRAINING : TUTTI_CURVE_HELD_OUT));
}

guint
tutti_study_best_step(const TuttiStudy *self)
{
    const double *errors = self->curves[TUTTI_CURVE_HELD_OUT];
    guint best = 0;

    for (guint i = 1; i < self->n_steps; i++)
        if (errors[i] < errors[best])
            best = i;
    return best + 1;
}

guint
tutti_study_step(const TuttiStudy *self, guint round)
{
    return round == 0 ? self->n_steps : MIN(round, self->n_steps);
}

gboolean
tutti_study_shares_rows(const TuttiStudy *self)
{
    return self->plan->folds != NULL || self->plan->is_for_file;
}

TuttiStudy *
tutti_study_ref(TuttiStudy *self)
{
    return g_atomic_rc_box_acquire(self);
}

gsize
tutti_study_count_bytes(const TuttiStudy *self)
{
    const TuttiBagging *bagging = self->bagging;
    gsize n_kept_rows = bagging != NULL ? bagging->training.rows.n + bagging->held_out.rows.n
                                        : self->boosting->shown.rows.n;

    return (self->split.train.n + self->split.held_out.n) * sizeof(guint32) +
           n_kept_rows * self->n_steps * sizeof(float) +
           (bagging != NULL ? 0 : tutti_model_count_bytes(&self->boosting->boosted->model));
}

static void
kept_rows_clear(TuttiKeptRows *self)
{
    g_free((gpointer)self->rows.index);
    g_free(self->answers);
    g_free(self->aggregates);
}

static void
bagging_free(TuttiBagging *self)
{
    kept_rows_clear(&self->training);
    kept_rows_clear(&self->held_out);
    g_free(self->unseen_shares);
    g_free(self->draws);
    g_free(self);
}

static void
boosting_free(TuttiBoosting *self)
{
    g_clear_pointer(&self->shown_router, tutti_router_free);
    if (self->boosted != NULL)
        tutti_model_unref((TuttiModel *)&self->boosted->model);
    tutti_sample_clear(&self->shown);
    g_free(self->shown_weights);
    g_free(self->heaviest_rows);
    g_free(self->heaviest_weights);
    g_free(self->class_shares);
    g_free(self);
}

static void
study_clear(gpointer data)
{
    TuttiStudy *self = data;

    g_clear_pointer(&self->bagging, bagging_free);
    g_clear_pointer(&self->boosting, boosting_free);
    for (TuttiCurve curve = 0; curve < TUTTI_N_CURVES; curve++)
        g_free(self->curves[curve]);
    g_free(self->features);
    tutti_split_clear(&self->split);
    tutti_plan_unref(self->plan);
}

void
tutti_study_unref(TuttiStudy *self)
{
    g_atomic_rc_box_release_full(self, study_clear);
}
