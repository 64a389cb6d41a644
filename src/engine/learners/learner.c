#include "engine/learners/learner.h"

#include "engine/base/error.h"
#include "engine/base/sum.h"
#include "engine/learners/log-model.h"
#include "engine/learners/recipe.h"

#include <glib/gi18n-lib.h>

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
    model = fit->recipe->learned == TUTTI_LEARN_TARGET ? fit->recipe->learner->fit(fit, error)
                                                       : tutti_log_model_fit(fit, error);
    if (model == NULL)
        return NULL;
    tutti_run_report(fit->run, 1);
    return tutti_run_check(fit->run, error) ? g_steal_pointer(&model) : NULL;
}
