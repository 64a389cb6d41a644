#include "engine/analysis/trained.h"

#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/learners/jobs.h"
#include "engine/learners/titles.h"
#include "engine/validation/cross-validate.h"

#include <glib/gi18n-lib.h>

/* The share of a study's progress that goes to fitting a dropped model again. */
#define REFITTING_SHARE 0.7

#define POLL_MICROSECONDS 10000

/* One fit may not crowd out the fold models of all the others. */
#define OWN_MODEL_BYTES (TUTTI_FOLD_MODEL_BYTES / 4)

/* For the other fold models of a fit, once one has been asked for again. */
#define REFITTED_BYTES ((gsize)3 * TUTTI_FOLD_MODEL_BYTES)

TuttiTrained *
tutti_trained_new_stored(TuttiPlan *plan, const TuttiRecipe *recipe, TuttiPredictor *predictor)
{
    TuttiTrained *self = g_atomic_rc_box_new0(TuttiTrained);

    g_mutex_init(&self->lock);
    g_cond_init(&self->finished);
    self->plan = tutti_plan_ref(plan);
    self->recipe = tutti_recipe_copy(recipe);
    self->notes = tutti_notes_new();
    self->fold_models = g_new0(TuttiModel *, tutti_plan_n_splits(plan));
    self->predictor = predictor;
    return self;
}

TuttiTrained *
tutti_trained_new(TuttiPlan *plan, const TuttiRecipe *recipe, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiTrained) self = tutti_trained_new_stored(plan, recipe, NULL);
    g_auto(TuttiValidated) validated = {0};

    if (!tutti_cross_validate(plan, recipe, OWN_MODEL_BYTES, run, &validated, error))
        return NULL;
    for (guint i = 0; i < validated.n_models; i++)
        self->fold_models[i] = g_steal_pointer(&validated.models[i]);
    self->member = g_steal_pointer(&validated.member);
    tutti_notes_extend(self->notes, validated.notes);
    self->fit_seconds = validated.fit_seconds;
    self->predict_seconds = validated.predict_seconds;
    if (!tutti_dataset_is_small(plan->train))
        tutti_memory_return_freed();
    return g_steal_pointer(&self);
}

/* What the lock guards is no part of a fit's value, so it may change behind a const pointer. */
static GMutexLocker *
lock(const TuttiTrained *self)
{
    return g_mutex_locker_new((GMutex *)&self->lock);
}

static TuttiModel *
dup_kept_model(const TuttiTrained *self, guint split)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = lock(self);

    return self->fold_models[split] != NULL ? tutti_model_ref(self->fold_models[split]) : NULL;
}

TuttiModel *
tutti_trained_dup_fold_model(const TuttiTrained *self, guint split, const TuttiRun *run,
                             GError **error)
{
    g_auto(TuttiSplit) rows = {0};
    TuttiModel *kept;

    g_return_val_if_fail(split < tutti_plan_n_splits(self->plan), NULL);
    kept = dup_kept_model(self, split);
    if (kept != NULL)
        return kept;
    rows = tutti_plan_split(self->plan, split);
    return tutti_split_fit(self->plan, &rows, self->recipe, run, error);
}

/* Threads take turns, since they mostly want the same models. */
TuttiModel *
tutti_trained_keep_fold_model(const TuttiTrained *self, guint split, const TuttiRun *run,
                              GError **error)
{
    TuttiTrained *shared = (TuttiTrained *)self;
    g_autoptr(GMutexLocker) locker = lock(self);
    TuttiModel *model;

    while (self->fold_models[split] == NULL && self->refitting && !tutti_run_is_cancelled(run))
        g_cond_wait_until(&shared->finished, &shared->lock,
                          g_get_monotonic_time() + POLL_MICROSECONDS);
    if (self->fold_models[split] != NULL)
        return tutti_model_ref(self->fold_models[split]);
    if (!tutti_run_check(run, error))
        return NULL;

    shared->refitting = TRUE;
    g_clear_pointer(&locker, g_mutex_locker_free);
    tutti_trained_trim(shared, REFITTED_BYTES);
    model = tutti_trained_dup_fold_model(self, split, run, error);
    locker = lock(self);
    shared->refitting = FALSE;
    g_cond_broadcast(&shared->finished);
    if (model != NULL)
        shared->fold_models[split] = tutti_model_ref(model);
    return model;
}

const TuttiPredictor *
tutti_trained_peek_predictor(const TuttiTrained *self)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = lock(self);

    return self->predictor;
}

static TuttiModel *
fit_on_all_rows(const TuttiTrained *self, const TuttiRun *run, GError **error)
{
    g_auto(TuttiSplit) whole = {0};

    /* With a test file, the only split has them all. */
    if (self->plan->folds == NULL)
        return tutti_trained_dup_fold_model(self, 0, run, error);
    whole = tutti_plan_whole(self->plan);
    return tutti_split_fit(self->plan, &whole, self->recipe, run, error);
}

/* The lock is not held during the fit, since a thread that waits for it could not be cancelled. */
TuttiPredictor *
tutti_trained_dup_predictor(const TuttiTrained *self, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiModel) model = NULL;
    g_autoptr(GMutexLocker) locker = NULL;

    if (tutti_trained_peek_predictor(self) == NULL &&
        (model = fit_on_all_rows(self, run, error)) == NULL)
        return NULL;
    locker = lock(self);
    if (self->predictor == NULL)
        ((TuttiTrained *)self)->predictor =
            tutti_predictor_new_for_model(self->recipe->name, self->plan->schema, model);
    return tutti_predictor_ref(self->predictor);
}

TuttiStudy *
tutti_trained_peek_study(const TuttiTrained *self)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = lock(self);

    return self->study;
}

static TuttiStudy *
study_new(const TuttiTrained *self, const TuttiRun *run, GError **error)
{
    /* Translators: %s is a model's name. */
    g_autofree char *stage = g_strdup_printf(_("Measuring %s"), tutti_recipe_title(self->recipe));
    g_autoptr(TuttiModel) model = dup_kept_model(self, 0);
    double middle = model != NULL ? 0 : REFITTING_SHARE;
    TuttiRun refitting = tutti_run_part(run, 0, middle, stage);
    TuttiRun measuring = tutti_run_part(run, middle, 1, stage);

    tutti_run_report(&refitting, 0);
    if (model == NULL)
        model = tutti_trained_dup_fold_model(self, 0, &refitting, error);
    return model != NULL ? tutti_study_new(self->plan, self->recipe, model, &measuring, error)
                         : NULL;
}

/* A thread that finds another at work waits for its study, and takes over if that one gives up. */
TuttiStudy *
tutti_trained_measure_study(const TuttiTrained *self, const TuttiRun *run, GError **error)
{
    TuttiTrained *shared = (TuttiTrained *)self;
    g_autoptr(GMutexLocker) locker = lock(self);
    TuttiStudy *study;

    g_return_val_if_fail(tutti_recipe_family(self->recipe) != TUTTI_FAMILY_SINGLE, NULL);

    while (self->studying && !tutti_run_is_cancelled(run))
        g_cond_wait_until(&shared->finished, &shared->lock,
                          g_get_monotonic_time() + POLL_MICROSECONDS);
    if (self->study != NULL || !tutti_run_check(run, error))
        return self->study;

    shared->studying = TRUE;
    g_clear_pointer(&locker, g_mutex_locker_free);
    study = study_new(self, run, error);
    locker = lock(self);
    shared->studying = FALSE;
    g_cond_broadcast(&shared->finished);
    return shared->study = study;
}

gboolean
tutti_trained_restore_study(TuttiTrained *self, GVariant *record, GError **error)
{
    self->study = tutti_study_from_variant(record, self->plan, self->recipe->learner, error);
    return self->study != NULL;
}

gsize
tutti_trained_trim(TuttiTrained *self, gsize budget)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = lock(self);

    for (guint i = 0; i < tutti_plan_n_splits(self->plan); i++) {
        gsize bytes =
            self->fold_models[i] != NULL ? tutti_model_count_bytes(self->fold_models[i]) : 0;

        if (bytes <= budget)
            budget -= bytes;
        else
            g_clear_pointer(&self->fold_models[i], tutti_model_unref);
    }
    return budget;
}

gsize
tutti_trained_count_bytes(const TuttiTrained *self)
{
    const TuttiPredictions *predictions = &self->member->predictions;
    const TuttiPredictor *predictor = tutti_trained_peek_predictor(self);
    const TuttiStudy *study = tutti_trained_peek_study(self);

    return (study != NULL ? tutti_study_count_bytes(study) : 0) +
           predictions->n_rows * (predictions->n_classes + 1) * sizeof(double) +
           (predictor != NULL ? tutti_model_count_bytes(predictor->model) : 0);
}

static void
trained_clear(gpointer data)
{
    TuttiTrained *self = data;

    for (guint i = 0; i < tutti_plan_n_splits(self->plan); i++)
        g_clear_pointer(&self->fold_models[i], tutti_model_unref);
    g_free(self->fold_models);
    g_clear_pointer(&self->predictor, tutti_predictor_unref);
    tutti_plan_unref(self->plan);
    g_mutex_clear(&self->lock);
    g_cond_clear(&self->finished);

    g_clear_pointer(&self->file, tutti_model_file_unref);
    g_clear_pointer(&self->recipe, tutti_recipe_free);
    g_clear_pointer(&self->member, tutti_member_unref);
    g_clear_pointer(&self->study, tutti_study_unref);
    g_clear_pointer(&self->notes, g_ptr_array_unref);
}

TuttiTrained *
tutti_trained_ref(TuttiTrained *self)
{
    return g_atomic_rc_box_acquire(self);
}

void
tutti_trained_unref(TuttiTrained *self)
{
    g_atomic_rc_box_release_full(self, trained_clear);
}
