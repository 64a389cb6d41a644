#include "engine/inspect/boosting-private.h"

#include "engine/base/memory.h"
#include "engine/base/variant.h"
#include "engine/learners/stored-model.h"
#include "engine/metrics/sort.h"

#include <math.h>

#define FEWEST_SHOWN_ROWS 100
#define MOST_SHOWN_ROWS 1500
#define MOST_SHOWN_WEIGHTS 500000
#define MOST_HEAVIEST_ROWS 25

gboolean
tutti_boosting_reweights(const TuttiStudy *study)
{
    return study->boosting->boosted->scheme != TUTTI_SCHEME_GRADIENT;
}

double
tutti_boosting_chance_error(const TuttiStudy *study)
{
    const TuttiBoosted *boosted = study->boosting->boosted;

    return boosted->scheme == TUTTI_SCHEME_SAMME ? 1 - 1.0 / boosted->n_present : 0.5;
}

gboolean
tutti_boosting_kept_weak_round(const TuttiBoosted *boosted)
{
    return boosted->scheme == TUTTI_SCHEME_R2 && boosted->n_rounds == 1 &&
           boosted->rounds[0].error >= 0.5;
}

void
tutti_study_round(const TuttiStudy *self, guint round, double *weight, double *error)
{
    const TuttiBoosted *boosted;

    g_return_if_fail(self->boosting != NULL && round >= 1 && round <= self->n_steps);

    boosted = self->boosting->boosted;
    *weight = tutti_boosting_reweights(self) ? boosted->rounds[round - 1].alpha : boosted->rate;
    *error = tutti_boosting_reweights(self) ? boosted->rounds[round - 1].error
                                            : self->curves[TUTTI_CURVE_TRAINING][round - 1];
}

static void
prepare_shown_rows(TuttiStudy *study)
{
    TuttiBoosting *self = study->boosting;
    const TuttiDataset *train = study->plan->train;

    self->shown_router = tutti_router_new(&self->boosted->ensemble, train, self->shown.rows);
}

gboolean
tutti_boosting_measure(TuttiStudy *study, TuttiModel *model, const TuttiRun *run, GError **error)
{
    TuttiBoosting *self = study->boosting = g_new0(TuttiBoosting, 1);
    gsize most_shown = MOST_SHOWN_ROWS;

    self->boosted = tutti_boosted_from_model(tutti_model_ref(model));
    study->n_steps = self->boosted->n_rounds;
    if (tutti_boosting_reweights(study))
        most_shown =
            CLAMP(MOST_SHOWN_WEIGHTS / (study->n_steps + 1), FEWEST_SHOWN_ROWS, most_shown);
    self->shown = tutti_sample_rows(study->split.train, most_shown, study->plan->seed);
    prepare_shown_rows(study);

    tutti_boosting_measure_errors(study, run);
    if (tutti_boosting_reweights(study)) {
        if (!tutti_memory_check((study->plan->train->n_features + 16.0) * study->split.train.n,
                                error))
            return FALSE;
        self->n_heaviest = MIN(study->split.train.n, MOST_HEAVIEST_ROWS);
        tutti_boosting_follow_weights(study, run);
    }
    if (!tutti_run_is_cancelled(run))
        tutti_boosting_find_natural_features(study, run);
    return tutti_run_check(run, error);
}

static double *
predictions_new(const TuttiStudy *study, guint round, const TuttiRouter *router,
                const TuttiRun *run)
{
    const TuttiBoosted *boosted = study->boosting->boosted;
    double *outputs = g_new0(double, router->n_rows * boosted->model.n_outputs);

    tutti_boosted_predict(boosted, round, router, outputs, run);
    return outputs;
}

typedef struct {
    double truth;
    guint32 row;
    double start, now;
} Residual;

static int
compare_residuals(gconstpointer a, gconstpointer b)
{
    const Residual *first = a, *second = b;
    int by_truth = tutti_compare_doubles(&first->truth, &second->truth);

    return by_truth != 0 ? by_truth : (first->row > second->row) - (first->row < second->row);
}

static double
residual_of(const double *outputs, gsize position, guint n_classes, double truth)
{
    return n_classes > 0 ? 1 - outputs[position * n_classes + (guint)truth]
                         : truth - outputs[position];
}

TuttiResiduals
tutti_boosting_residuals(const TuttiStudy *study, guint round, const TuttiRun *run)
{
    const TuttiTarget *target = study->plan->train->target;
    TuttiRows rows = study->boosting->shown.rows;
    g_autofree double *start = predictions_new(study, 0, study->boosting->shown_router, run);
    g_autofree double *now = predictions_new(study, round, study->boosting->shown_router, run);
    g_autofree Residual *sorted = g_new(Residual, rows.n);
    TuttiResiduals self = {rows.n, g_new(guint32, rows.n),
                           target->n_classes > 0 ? g_new(gint32, rows.n) : NULL,
                           g_new(double, rows.n), g_new(double, rows.n)};
    double start_total = 0, now_total = 0;

    for (gsize i = 0; i < rows.n; i++) {
        double truth = tutti_truth_at(target, rows.index[i]);

        sorted[i] =
            (Residual){truth, rows.index[i], residual_of(start, i, target->n_classes, truth),
                       residual_of(now, i, target->n_classes, truth)};
    }
    qsort(sorted, rows.n, sizeof *sorted, compare_residuals);
    for (gsize i = 0; i < rows.n; i++) {
        self.rows[i] = sorted[i].row;
        self.start[i] = sorted[i].start;
        self.now[i] = sorted[i].now;
        if (self.classes != NULL)
            self.classes[i] = sorted[i].truth;
        start_total += self.start[i] * self.start[i];
        now_total += self.now[i] * self.now[i];
    }
    self.share_left = now_total / start_total;
    return self;
}

void
tutti_residuals_clear(TuttiResiduals *self)
{
    g_free(self->rows);
    g_free(self->classes);
    g_free(self->start);
    g_free(self->now);
}

void
tutti_boosting_free(TuttiBoosting *self)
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

GVariant *
tutti_boosting_to_variant(const TuttiStudy *study)
{
    const TuttiBoosting *self = study->boosting;
    gsize n_rounds = study->n_steps, n_shown = self->shown.rows.n;
    gsize n_heavy = n_rounds * self->n_heaviest;
    GVariantBuilder record;

    g_variant_builder_init(&record, G_VARIANT_TYPE_VARDICT);
    tutti_variant_put(&record, "model", tutti_model_to_variant(&self->boosted->model));
    tutti_sample_put(&record, self->shown.rows);
    /* GVariant has no single-precision type, so these are stored as their 32 bits. */
    tutti_variant_put_array(&record, "weights", "u", self->shown_weights, n_rounds * n_shown);
    tutti_variant_put(&record, "heaviest", g_variant_new_uint32(self->n_heaviest));
    tutti_variant_put_array(&record, "heaviest-rows", "u", self->heaviest_rows, n_heavy);
    tutti_variant_put_array(&record, "heaviest-weights", "d", self->heaviest_weights, n_heavy);
    tutti_variant_put_array(&record, "class-shares", "d", self->class_shares,
                            (n_rounds + 1) * study->plan->train->target->n_classes);
    return g_variant_builder_end(&record);
}

static gboolean
restore_weights(TuttiStudy *study, GVariant *record)
{
    TuttiBoosting *self = study->boosting;
    gsize n_rounds = study->n_steps, n_heavy;

    if (!tutti_variant_read(record, "heaviest", "u", &self->n_heaviest) || self->n_heaviest == 0 ||
        self->n_heaviest > study->split.train.n)
        return FALSE;
    n_heavy = n_rounds * self->n_heaviest;
    self->shown_weights =
        tutti_variant_dup_array(record, "weights", "u", n_rounds * self->shown.rows.n);
    self->heaviest_rows = tutti_variant_dup_array(record, "heaviest-rows", "u", n_heavy);
    self->heaviest_weights = tutti_variant_dup_array(record, "heaviest-weights", "d", n_heavy);
    self->class_shares = tutti_variant_dup_array(
        record, "class-shares", "d", (n_rounds + 1) * study->plan->train->target->n_classes);
    if (self->shown_weights == NULL || self->heaviest_rows == NULL ||
        self->heaviest_weights == NULL || self->class_shares == NULL)
        return FALSE;
    for (gsize i = 0; i < n_heavy; i++)
        if (tutti_rows_find(study->split.train, self->heaviest_rows[i]) < 0)
            return FALSE;
    return study->curves[TUTTI_CURVE_WEIGHT] != NULL &&
           study->curves[TUTTI_CURVE_WEIGHTED_ERROR] != NULL;
}

gboolean
tutti_boosting_restore(TuttiStudy *study, GVariant *record)
{
    TuttiBoosting *self = study->boosting = g_new0(TuttiBoosting, 1);
    g_autoptr(GVariant) stored = tutti_variant_get(record, "model", "*");
    TuttiModel *model = tutti_boosted_class.restore(stored, study->plan->schema);

    if (model == NULL)
        return FALSE;
    self->boosted = tutti_boosted_from_model(model);
    if (self->boosted->n_rounds != study->n_steps || study->curves[TUTTI_CURVE_TRAINING] == NULL ||
        !tutti_sample_read(record, study->split.train, &self->shown.rows) ||
        self->shown.rows.n == 0)
        return FALSE;
    prepare_shown_rows(study);
    if (tutti_boosting_reweights(study) && !restore_weights(study, record))
        return FALSE;
    tutti_boosting_find_natural_features(study, NULL);
    return TRUE;
}
