#include "engine/analysis/trained.h"
#include "engine/base/note.h"
#include "engine/validation/cross-validate.h"

/* The share of a member's progress that cross-validation takes where a study follows. */
#define VALIDATION_SHARE 0.9

static gboolean
can_be_studied(const TuttiRecipe *recipe)
{
    return recipe->learner->family != TUTTI_FAMILY_SINGLE;
}

TuttiTrained *
tutti_trained_new_stored(TuttiPlan *plan, const TuttiRecipe *recipe, TuttiPredictor *predictor)
{
    TuttiTrained *self = g_atomic_rc_box_new0(TuttiTrained);

    g_mutex_init(&self->lock);
    self->plan = tutti_plan_ref(plan);
    self->recipe = tutti_recipe_copy(recipe);
    self->notes = tutti_notes_new();
    self->fold_models = g_new0(TuttiModel *, tutti_plan_n_splits(plan));
    self->predictor = predictor;
    return self;
}

TuttiTrained *
tutti_trained_new(TuttiPlan *plan, const TuttiRecipe *recipe, gboolean with_study,
                  const TuttiRun *run, GError **error)
{
    gboolean studied = with_study && can_be_studied(recipe);
    TuttiRun validating = tutti_run_part(run, 0, studied ? VALIDATION_SHARE : 1, NULL);
    TuttiRun studying = tutti_run_part(run, VALIDATION_SHARE, 1, NULL);
    g_autoptr(TuttiTrained) self = tutti_trained_new_stored(plan, recipe, NULL);
    g_auto(TuttiValidated) validated = {0};

    if (!tutti_cross_validate(plan, recipe, TUTTI_FOLD_MODEL_BYTES, &validating, &validated, error))
        return NULL;
    for (guint i = 0; i < validated.n_models; i++)
        self->fold_models[i] = g_steal_pointer(&validated.models[i]);
    self->member = g_steal_pointer(&validated.member);
    tutti_notes_extend(self->notes, validated.notes);
    self->fit_seconds = validated.fit_seconds;
    self->predict_seconds = validated.predict_seconds;
    if (studied) {
        g_autoptr(TuttiModel) model = tutti_trained_dup_fold_model(self, 0, &studying, error);

        self->study = model != NULL ? tutti_study_new(plan, recipe, model, &studying, error) : NULL;
        if (self->study == NULL)
            return NULL;
    }
    return g_steal_pointer(&self);
}

gboolean
tutti_trained_satisfies(const TuttiTrained *self, const TuttiRecipe *recipe, gboolean with_study)
{
    return tutti_recipe_equal(self->recipe, recipe) &&
           (self->study != NULL || !with_study || !can_be_studied(recipe));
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
    g_autoptr(GMutexLocker) locker = lock(self);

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

const TuttiPredictor *
tutti_trained_peek_predictor(const TuttiTrained *self)
{
    g_autoptr(GMutexLocker) locker = lock(self);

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

gsize
tutti_trained_trim(TuttiTrained *self, gsize budget)
{
    g_autoptr(GMutexLocker) locker = lock(self);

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

    return predictions->n_rows * (predictions->n_classes + 1) * sizeof(double) +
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
