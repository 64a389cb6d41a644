#include "engine/analysis/stages.h"
#include "engine/validation/cross-validate.h"

/* The share of a member's progress that cross-validation takes where a study follows. */
#define VALIDATION_SHARE 0.9

static gboolean
can_be_studied(const TuttiRecipe *recipe)
{
    return recipe->learner->family != TUTTI_FAMILY_SINGLE;
}

TuttiTrained *
tutti_trained_new_empty(void)
{
    return g_atomic_rc_box_new0(TuttiTrained);
}

TuttiTrained *
tutti_trained_new(TuttiPlan *plan, const TuttiRecipe *recipe, gboolean with_study,
                  const TuttiRun *run, GError **error)
{
    gboolean studied = with_study && can_be_studied(recipe);
    TuttiRun validating = tutti_run_part(run, 0, studied ? VALIDATION_SHARE : 1, NULL);
    TuttiRun studying = tutti_run_part(run, VALIDATION_SHARE, 1, NULL);
    g_autoptr(TuttiTrained) self = tutti_trained_new_empty();
    g_auto(TuttiValidated) validated = {0};

    if (!tutti_cross_validate(plan, recipe, &validating, &validated, error))
        return NULL;
    self->recipe = tutti_recipe_copy(recipe);
    self->member = g_steal_pointer(&validated.member);
    self->notes = g_steal_pointer(&validated.notes);
    self->fit_seconds = validated.fit_seconds;
    self->predict_seconds = validated.predict_seconds;
    if (studied) {
        self->study = tutti_study_new(plan, recipe, validated.first_model, &studying, error);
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

static void
trained_clear(gpointer data)
{
    TuttiTrained *self = data;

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
