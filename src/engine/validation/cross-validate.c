#include "engine/validation/cross-validate.h"

#include "engine/base/error.h"
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/learners/jobs.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const TuttiPlan *plan;
    const TuttiRecipe *recipe;
    const TuttiDataset *scored;
    TuttiMember *member;
    TuttiModel *first_model;
    gint64 fit_time, predict_time; /* Summed over the splits, which may overlap. */
} Validation;

static void
store_prediction(TuttiMember *member, gsize row, const double *prediction)
{
    TuttiPredictions *to = &member->predictions;

    if (to->n_classes == 0) {
        to->values[row] = *prediction;
        return;
    }
    memcpy(to->probabilities + row * to->n_classes, prediction, to->n_classes * sizeof(double));
    to->labels[row] = (gint32)tutti_most_probable(prediction, to->n_classes);
}

static gboolean
has_two_classes(const TuttiTarget *target)
{
    gint32 first = -1;

    for (gsize row = 0; row < target->n_rows; row++) {
        if (first < 0)
            first = target->classes[row];
        else if (target->classes[row] >= 0 && target->classes[row] != first)
            return TRUE;
    }
    return FALSE;
}

static gboolean
start_validation(Validation *self, GError **error)
{
    const TuttiTarget *target = self->plan->train->target;
    gsize n_rows = self->scored->n_rows;

    if (target->n_known < 2 || tutti_plan_n_splits(self->plan) == 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("Training needs at least two rows with a value for “%s”."),
                          target->name);
    if (target->n_classes > 0 && !has_two_classes(target))
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("“%s” has only one class, so there is nothing to tell apart. Choose "
                            "another target."),
                          target->name);
    if (!tutti_memory_check(2.0 * n_rows * MAX(target->n_classes, 1) * sizeof(double), error))
        return FALSE;
    self->member =
        tutti_member_new(self->recipe->name, TUTTI_SOURCE_TRAINED, n_rows, target->n_classes, TRUE);
    return TRUE;
}

static void
validation_clear(Validation *self)
{
    g_clear_pointer(&self->member, tutti_member_unref);
    g_clear_pointer(&self->first_model, tutti_model_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Validation, validation_clear)

static TuttiModel *
fit_and_predict(Validation *self, const TuttiSplit *split, const TuttiRun *run, GError **error)
{
    TuttiRun fitting = tutti_run_part(run, 0, 0.95, NULL);
    TuttiRun predicting = tutti_run_part(run, 0.95, 1, NULL);
    TuttiFit fit = {self->plan->train, split->train, NULL, self->recipe, split->seed, &fitting};
    gint64 start = g_get_monotonic_time(), fitted;
    g_autoptr(TuttiModel) model = tutti_model_fit(&fit, error);
    g_autofree double *out = NULL;

    if (model == NULL)
        return NULL;
    fitted = g_get_monotonic_time();
    out = g_malloc_n(split->held_out.n, model->n_outputs * sizeof *out);
    if (!tutti_model_predict(model, self->scored, split->held_out, out, &predicting, error))
        return NULL;
    for (gsize i = 0; i < split->held_out.n; i++)
        store_prediction(self->member, tutti_rows_at(split->held_out, i),
                         out + i * model->n_outputs);
#pragma omp atomic
    self->fit_time += fitted - start;
#pragma omp atomic
    self->predict_time += g_get_monotonic_time() - fitted;
    return g_steal_pointer(&model);
}

static gboolean
validate_split(guint index, const TuttiRun *run, gpointer data, GError **error)
{
    Validation *self = data;
    g_auto(TuttiSplit) split = tutti_plan_split(self->plan, index);
    g_autoptr(TuttiModel) model = fit_and_predict(self, &split, run, error);

    if (model != NULL && index == 0)
        self->first_model = tutti_model_ref(model);
    return model != NULL;
}

gboolean
tutti_cross_validate(const TuttiPlan *plan, const TuttiRecipe *recipe, const TuttiRun *run,
                     TuttiValidated *result, GError **error)
{
    g_auto(Validation) self = {plan, recipe, plan->scored};
    gint64 start = g_get_monotonic_time();
    double seconds;

    *result = (TuttiValidated){0};
    if (!start_validation(&self, error) ||
        !tutti_jobs_run(tutti_plan_n_splits(plan), tutti_dataset_is_small(plan->train),
                        validate_split, &self, run, error))
        return FALSE;

    seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    result->predict_seconds =
        seconds * self.predict_time / MAX(self.fit_time + self.predict_time, 1);
    result->fit_seconds = seconds - result->predict_seconds;
    result->member = g_steal_pointer(&self.member);
    result->first_model = g_steal_pointer(&self.first_model);
    result->notes = tutti_notes_new();
    tutti_notes_extend_about(result->notes, recipe->name, result->first_model->notes);
    return TRUE;
}

void
tutti_validated_clear(TuttiValidated *self)
{
    g_clear_pointer(&self->member, tutti_member_unref);
    g_clear_pointer(&self->first_model, tutti_model_unref);
    g_clear_pointer(&self->notes, g_ptr_array_unref);
}

TuttiMember *
tutti_train_mean(const TuttiPlan *plan)
{
    guint n_classes = plan->train->target->n_classes;
    g_autofree double *guess = g_new(double, MAX(n_classes, 1));
    TuttiMember *member = tutti_member_new("train-mean", TUTTI_SOURCE_BASELINE,
                                           plan->scored->n_rows, n_classes, TRUE);

    for (guint index = 0; index < tutti_plan_n_splits(plan); index++) {
        g_auto(TuttiSplit) split = tutti_plan_split(plan, index);

        tutti_fit_baseline(&(TuttiFit){plan->train, split.train}, guess);
        for (gsize i = 0; split.train.n > 0 && i < split.held_out.n; i++)
            store_prediction(member, tutti_rows_at(split.held_out, i), guess);
    }
    return member;
}

TuttiMember *
tutti_refit_and_predict(const TuttiPlan *plan, const TuttiRecipe *recipe,
                        const TuttiDataset *dataset, const TuttiRun *run, GError **error)
{
    g_auto(Validation) self = {plan, recipe, dataset};
    g_auto(TuttiSplit) split = tutti_plan_whole(plan);
    g_autoptr(TuttiModel) model = NULL;

    if (!start_validation(&self, error))
        return NULL;
    split.held_out.n = dataset->n_rows;
    model = fit_and_predict(&self, &split, run, error);
    return model != NULL ? g_steal_pointer(&self.member) : NULL;
}
