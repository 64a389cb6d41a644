#include "trial.h"

#include "engine/analysis/edits.h"

TuttiTable *
trial_read(GString *text)
{
    g_autofree char *whole = g_string_free(text, FALSE);

    return support_read_text("rows.csv", whole);
}

TuttiAnalysis *
trial_train(TuttiTable *table, const char *target, const char *learner, const char *groups)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(tutti_learner_find(learner, NULL), NULL);

    tutti_edit_data(settings, table);
    tutti_edit_target(settings, target, TUTTI_TASK_REGRESSION, NULL);
    tutti_edit_validation(
        settings, groups != NULL ? TUTTI_VALIDATION_GROUPED : TUTTI_VALIDATION_SHUFFLED, groups);
    tutti_edit_add_recipe(settings, recipe);
    return support_analyse(settings, NULL);
}

TuttiApplied
trial_apply(const TuttiAnalysis *analysis, TuttiTable *table, double level)
{
    TuttiApplyRequest request = {((TuttiMember *)analysis->members->pdata[0])->name, table, NULL,
                                 level};
    g_autoptr(GError) error = NULL;
    TuttiApplied applied = {0};

    tutti_apply(analysis, &request, &applied, NULL, NULL, &error);
    g_assert_no_error(error);
    return applied;
}
