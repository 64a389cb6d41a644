#include "engine/validation/cross-validate.h"

#include "engine/base/error.h"
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/learners/held-out.h"
#include "engine/learners/jobs.h"
#include "engine/model/predictor.h"

#include <glib/gi18n-lib.h>

#define FIRST_MODEL_TIMES 3

typedef struct {
    const TuttiPlan *plan;
    const TuttiRecipe *recipe;
    gsize model_bytes;
    TuttiValidated *result;
    gint64 fit_time, predict_time; /* Summed over the splits, which may overlap. */
} Validation;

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
check_plan(const TuttiPlan *plan, GError **error)
{
    const TuttiTarget *target = plan->train->target;

    if (target->n_known < 2 || tutti_plan_n_splits(plan) == 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("Training needs at least two rows with a value for “%s”."),
                          target->name);
    if (target->n_classes > 0 && !has_two_classes(target))
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("“%s” has only one class, so there is nothing to tell apart. Choose "
                            "another target."),
                          target->name);
    return tutti_memory_check(
        2.0 * plan->scored->n_rows * MAX(target->n_classes, 1) * sizeof(double), error);
}

/* With a test file the folds have yet to be made. Rows too few for them need none. */
static TuttiFolds *
dup_folds_for(const TuttiPlan *plan, const TuttiRecipe *recipe, const TuttiRun *run)
{
    return tutti_recipe_holds_out(recipe) ? tutti_plan_dup_training_folds(plan, run, NULL) : NULL;
}

TuttiTuning *
tutti_split_tune(const TuttiPlan *plan, const TuttiSplit *split, const TuttiRecipe *recipe,
                 const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiFolds) folds = dup_folds_for(plan, recipe, run);

    return tutti_tuning_new(
        &(TuttiFit){plan->train, split->train, NULL, recipe, split->seed, run, folds}, error);
}

TuttiModel *
tutti_split_fit(const TuttiPlan *plan, const TuttiSplit *split, const TuttiRecipe *recipe,
                const TuttiRun *run, GError **error)
{
    double share = recipe->n_trials / (recipe->n_trials + 1.0);
    TuttiRun searching = tutti_run_part(run, 0, share, NULL),
             fitting = tutti_run_part(run, share, 1, NULL);
    g_autoptr(TuttiFolds) folds = dup_folds_for(plan, recipe, run);
    g_autoptr(TuttiTuning) tuning = NULL;

    if (recipe->n_trials > 0) {
        tuning = tutti_split_tune(plan, split, recipe, &searching, error);
        if (tuning == NULL)
            return NULL;
        recipe = g_array_index(tuning->trials, TuttiTrial, tuning->best).recipe;
    }
    return tutti_model_fit(
        &(TuttiFit){plan->train, split->train, NULL, recipe, split->seed, &fitting, folds}, error);
}

static gboolean
validate_split(guint index, const TuttiRun *run, gpointer data, GError **error)
{
    Validation *self = data;
    TuttiRun fitting = tutti_run_part(run, 0, 0.95, NULL);
    TuttiRun predicting = tutti_run_part(run, 0.95, 1, NULL);
    g_auto(TuttiSplit) split = tutti_plan_split(self->plan, index);
    gint64 start = g_get_monotonic_time();
    g_autoptr(TuttiModel) model =
        tutti_split_fit(self->plan, &split, self->recipe, &fitting, error);
    gint64 fitted = g_get_monotonic_time();

    if (model == NULL || !tutti_model_fill_member(model, self->plan->scored, split.held_out,
                                                  self->result->member, &predicting, error))
        return FALSE;
#pragma omp atomic
    self->fit_time += fitted - start;
#pragma omp atomic
    self->predict_time += g_get_monotonic_time() - fitted;
    if (index == 0)
        tutti_notes_extend_about(self->result->notes, self->recipe->name, model->notes);
    if (tutti_model_count_bytes(model) <= (index == 0 ? FIRST_MODEL_TIMES * self->model_bytes
                                                      : self->model_bytes / self->result->n_models))
        self->result->models[index] = g_steal_pointer(&model);
    return TRUE;
}

gboolean
tutti_cross_validate(const TuttiPlan *plan, const TuttiRecipe *recipe, gsize model_bytes,
                     const TuttiRun *run, TuttiValidated *result, GError **error)
{
    guint n_splits = tutti_plan_n_splits(plan);
    Validation self = {plan, recipe, model_bytes, result};
    gint64 start = g_get_monotonic_time();
    double seconds;

    *result = (TuttiValidated){0};
    if (!check_plan(plan, error))
        return FALSE;
    *result = (TuttiValidated){
        .member = tutti_member_new(recipe->name, TUTTI_SOURCE_TRAINED, plan->scored->n_rows,
                                   plan->train->target->n_classes, TRUE),
        .n_models = n_splits,
        .models = g_new0(TuttiModel *, n_splits),
        .notes = tutti_notes_new(),
    };
    if (!tutti_jobs_run(n_splits, tutti_dataset_is_small(plan->train), validate_split, &self, run,
                        error)) {
        tutti_validated_clear(result);
        return FALSE;
    }
    seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    result->predict_seconds =
        seconds * self.predict_time / MAX(self.fit_time + self.predict_time, 1);
    result->fit_seconds = seconds - result->predict_seconds;
    return TRUE;
}

void
tutti_validated_clear(TuttiValidated *self)
{
    for (guint i = 0; i < self->n_models; i++)
        g_clear_pointer(&self->models[i], tutti_model_unref);
    g_free(self->models);
    g_clear_pointer(&self->member, tutti_member_unref);
    g_clear_pointer(&self->notes, g_ptr_array_unref);
    *self = (TuttiValidated){0};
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
            tutti_member_set_prediction(member, tutti_rows_at(split.held_out, i), guess);
    }
    return member;
}
