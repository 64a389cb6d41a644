#include "engine/learners/learner.h"

#include "engine/base/error.h"
#include "engine/base/sum.h"
#include "engine/learners/recipe.h"
#include "engine/metrics/scores.h"

#include <glib/gi18n-lib.h>
#include <math.h>

gpointer
tutti_model_new(gsize size, const TuttiModelClass *klass, guint n_outputs)
{
    TuttiModel *self = g_atomic_rc_box_alloc0(size);

    self->klass = klass;
    self->n_outputs = n_outputs;
    self->notes = g_ptr_array_new_with_free_func(g_free);
    return self;
}

void
tutti_fit_baseline(const TuttiFit *fit, double *out)
{
    const TuttiTarget *target = fit->dataset->target;
    guint n_outputs = tutti_fit_n_outputs(fit);
    g_autofree TuttiSum *sums = g_new0(TuttiSum, n_outputs);
    TuttiSum total = {0};

    for (gsize i = 0; i < fit->rows.n; i++) {
        gsize row = tutti_rows_at(fit->rows, i);
        double weight = tutti_fit_weight(fit, i);

        if (target->n_classes > 0)
            tutti_sum_add(&sums[target->classes[row]], weight);
        else
            tutti_sum_add(&sums[0], weight * target->values[row]);
        tutti_sum_add(&total, weight);
    }
    for (guint k = 0; k < n_outputs; k++)
        out[k] = tutti_sum_get(&sums[k]) / tutti_sum_get(&total);
}

double
tutti_softmax_and_sum(double *scores, guint n_classes, double *top)
{
    guint best = tutti_most_probable(scores, n_classes);
    double highest = scores[best], total = 1;

    /* The best class's exponential is 1, which for two classes halves the work. */
    scores[best] = 1;
    for (guint i = 0; i + 1 < n_classes; i++) {
        guint k = i + (i >= best);

        scores[k] = exp(scores[k] - highest);
        total += scores[k];
    }
    for (guint k = 0; k < n_classes; k++)
        scores[k] /= total;
    *top = highest;
    return total;
}

void
tutti_softmax(double *scores, guint n_classes)
{
    double top;

    tutti_softmax_and_sum(scores, n_classes, &top);
}

static gboolean
has_weight(const TuttiFit *fit)
{
    for (gsize i = 0; i < fit->rows.n; i++) {
        if (tutti_fit_weight(fit, i) > 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean
check_fit(const TuttiFit *fit, GError **error)
{
    const TuttiLearner *learner = fit->recipe->learner;
    const TuttiTarget *target = fit->dataset->target;

    if (!tutti_task_allows(learner->only_for, target->task))
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          target->task == TUTTI_TASK_REGRESSION
                              ? _("“%1$s” predicts only classes, and “%2$s” is a number.")
                              : _("“%1$s” predicts only numbers, and “%2$s” holds classes."),
                          learner->id, target->name);
    if (fit->dataset->n_features == 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("There is no column to learn from. Switch on at least one feature."));
    if (!has_weight(fit))
        return tutti_fail(error, TUTTI_ERROR_INPUT, _("There are no rows to learn from."));
    return tutti_run_check(fit->run, error);
}

TuttiModel *
tutti_model_fit(const TuttiFit *fit, GError **error)
{
    g_autoptr(TuttiModel) model = NULL;

    g_return_val_if_fail(fit->dataset->target != NULL, NULL);

    if (!check_fit(fit, error))
        return NULL;
    model = fit->recipe->learner->fit(fit, error);
    if (model == NULL)
        return NULL;
    tutti_run_report(fit->run, 1);
    return tutti_run_check(fit->run, error) ? g_steal_pointer(&model) : NULL;
}

gboolean
tutti_model_predict(const TuttiModel *self, const TuttiDataset *dataset, TuttiRows rows,
                    double *out, const TuttiRun *run, GError **error)
{
    if (rows.n > 0)
        self->klass->predict(self, dataset, rows, out, run);
    return tutti_run_check(run, error);
}

TuttiModel *
tutti_model_ref(TuttiModel *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
model_clear(gpointer data)
{
    TuttiModel *self = data;

    if (self->klass->clear != NULL)
        self->klass->clear(self);
    g_ptr_array_unref(self->notes);
}

void
tutti_model_unref(TuttiModel *self)
{
    g_atomic_rc_box_release_full(self, model_clear);
}
