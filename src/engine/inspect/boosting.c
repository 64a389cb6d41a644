#include "engine/inspect/boosting.h"

#include "engine/metrics/sort.h"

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
