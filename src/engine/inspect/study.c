#include "engine/inspect/study.h"

#include "engine/base/sum.h"
#include "engine/base/variant.h"
#include "engine/inspect/boosting-private.h"

#include <math.h>

static const char *const curve_ids[TUTTI_N_CURVES] = {
    "weight",    "weighted-error",    "training", "held-out", "out-of-bag",     "hard-vote",
    "soft-vote", "accuracy-weighted", "average",  "median",   "error-weighted",
};

static const char *const measure_ids[] = {"mse", "share-wrong", "log-loss"};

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

static double
baseline_error(const TuttiTarget *target, TuttiRows rows, TuttiMeasure measure)
{
    g_autofree double *numbers = g_new0(double, MAX(rows.n, target->n_classes));
    double commonest = 0, entropy = 0;

    if (rows.n == 0)
        return NAN;
    if (measure == TUTTI_MEASURE_MSE) {
        for (gsize i = 0; i < rows.n; i++)
            numbers[i] = target->values[tutti_rows_at(rows, i)];
        return tutti_moments(numbers, rows.n).variance;
    }
    for (gsize i = 0; i < rows.n; i++)
        numbers[target->classes[tutti_rows_at(rows, i)]]++;
    for (guint k = 0; k < target->n_classes; k++) {
        double share = numbers[k] / rows.n;

        commonest = MAX(commonest, share);
        entropy -= share > 0 ? share * log(share) : 0;
    }
    return measure == TUTTI_MEASURE_LOG_LOSS ? entropy : 1 - commonest;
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
    self->baseline = baseline_error(self->plan->scored->target, rows.held_out.rows, measure);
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

static double *
importance_new(const TuttiModel *model, guint n_features)
{
    g_autofree double *shares = g_new0(double, n_features);
    double total = 0;

    if (model->klass->add_importance != NULL)
        model->klass->add_importance(model, shares);
    for (guint i = 0; i < n_features; i++)
        total += shares[i];
    if (!(total > 0))
        return NULL;
    for (guint i = 0; i < n_features; i++)
        shares[i] /= total;
    return g_steal_pointer(&shares);
}

static TuttiStudy *
study_alloc(TuttiPlan *plan)
{
    TuttiStudy *self = g_atomic_rc_box_new0(TuttiStudy);

    self->plan = tutti_plan_ref(plan);
    self->split = tutti_first_split(plan);
    return self;
}

TuttiStudy *
tutti_study_new(TuttiPlan *plan, const TuttiRecipe *recipe, TuttiModel *model, const TuttiRun *run,
                GError **error)
{
    g_autoptr(TuttiStudy) self = NULL;
    gboolean measured;

    g_return_val_if_fail(model->n_bags > 0 || tutti_boosted_from_model(model) != NULL, NULL);

    self = study_alloc(plan);
    self->importance = importance_new(model, plan->train->n_features);
    measured = model->n_bags > 0 ? tutti_bagging_measure(self, recipe, model, run, error)
                                 : tutti_boosting_measure(self, model, run, error);
    return measured ? g_steal_pointer(&self) : NULL;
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
    return self->plan->folds != NULL;
}

static int
compare_importance(gconstpointer a, gconstpointer b, gpointer importance)
{
    double first = ((const double *)importance)[*(const guint *)a];
    double second = ((const double *)importance)[*(const guint *)b];

    return (first < second) - (first > second);
}

GArray *
tutti_study_rank_features(const TuttiStudy *self)
{
    GArray *features = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < self->plan->train->n_features; i++)
        g_array_append_val(features, i);
    if (self->importance != NULL)
        g_array_sort_with_data(features, compare_importance, self->importance);
    return features;
}

TuttiStudy *
tutti_study_ref(TuttiStudy *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
study_clear(gpointer data)
{
    TuttiStudy *self = data;

    g_clear_pointer(&self->bagging, tutti_bagging_free);
    g_clear_pointer(&self->boosting, tutti_boosting_free);
    for (TuttiCurve curve = 0; curve < TUTTI_N_CURVES; curve++)
        g_free(self->curves[curve]);
    g_free(self->importance);
    tutti_split_clear(&self->split);
    tutti_plan_unref(self->plan);
}

void
tutti_study_unref(TuttiStudy *self)
{
    g_atomic_rc_box_release_full(self, study_clear);
}

GVariant *
tutti_study_to_variant(const TuttiStudy *self)
{
    GVariantBuilder record, curves;

    g_variant_builder_init(&curves, G_VARIANT_TYPE_VARDICT);
    for (TuttiCurve curve = 0; curve < TUTTI_N_CURVES; curve++)
        tutti_variant_put_array(&curves, curve_ids[curve], "d", self->curves[curve], self->n_steps);

    g_variant_builder_init(&record, G_VARIANT_TYPE_VARDICT);
    tutti_variant_put(&record, "steps", g_variant_new_uint32(self->n_steps));
    tutti_variant_put_string(&record, "measure", measure_ids[self->measure]);
    tutti_variant_put(&record, "baseline", g_variant_new_double(self->baseline));
    tutti_variant_put(&record, "curves", g_variant_builder_end(&curves));
    tutti_variant_put(&record, "training-rows", g_variant_new_uint32(self->n_training));
    tutti_variant_put(&record, "held-out-rows", g_variant_new_uint32(self->n_held_out));
    tutti_variant_put_array(&record, "importance", "d", self->importance,
                            self->plan->train->n_features);
    if (self->bagging != NULL)
        tutti_variant_put(&record, "bagging", tutti_bagging_to_variant(self));
    else
        tutti_variant_put(&record, "boosting", tutti_boosting_to_variant(self));
    return g_variant_builder_end(&record);
}

static gboolean
restore_figures(TuttiStudy *self, GVariant *record)
{
    g_autoptr(GVariant) curves = tutti_variant_get(record, "curves", "a{sv}");
    g_autofree char *measure = NULL;

    if (!tutti_variant_read(record, "steps", "u", &self->n_steps) ||
        !tutti_variant_read(record, "measure", "s", &measure) ||
        !tutti_variant_read(record, "baseline", "d", &self->baseline) ||
        !tutti_variant_read(record, "training-rows", "u", &self->n_training) ||
        !tutti_variant_read(record, "held-out-rows", "u", &self->n_held_out))
        return FALSE;
    for (TuttiCurve curve = 0; curve < TUTTI_N_CURVES; curve++)
        self->curves[curve] = tutti_variant_dup_array(curves, curve_ids[curve], "d", self->n_steps);
    self->importance =
        tutti_variant_dup_array(record, "importance", "d", self->plan->train->n_features);
    while (self->measure < TUTTI_MEASURE_LOG_LOSS &&
           !g_str_equal(measure, measure_ids[self->measure]))
        self->measure++;
    return g_str_equal(measure, measure_ids[self->measure]) &&
           self->curves[TUTTI_CURVE_HELD_OUT] != NULL;
}

TuttiStudy *
tutti_study_from_variant(GVariant *variant, TuttiPlan *plan, GError **error)
{
    g_autoptr(GVariant) bagging = tutti_variant_get(variant, "bagging", "a{sv}");
    g_autoptr(GVariant) boosting = tutti_variant_get(variant, "boosting", "a{sv}");
    g_autoptr(TuttiStudy) self = NULL;
    gboolean whole = tutti_plan_n_splits(plan) > 0 && plan->train->n_features > 0;

    if (whole) {
        self = study_alloc(plan);
        whole = self->split.train.n > 0 && restore_figures(self, variant);
    }
    if (whole)
        whole = bagging != NULL ? self->n_steps > 0 && tutti_bagging_restore(self, bagging)
                                : tutti_boosting_restore(self, boosting);
    return whole ? g_steal_pointer(&self) : tutti_variant_damaged(error, "study");
}
