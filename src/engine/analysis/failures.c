#include "engine/analysis/failures.h"

#include "engine/base/error.h"
#include "engine/base/note.h"
#include "engine/learners/titles.h"

#include <glib/gi18n-lib.h>

static gboolean
lacks_memory(const GError *error)
{
    return g_error_matches(error, TUTTI_ERROR, TUTTI_ERROR_LIMIT);
}

static gboolean
has_trees(const TuttiLearner *learner)
{
    for (const TuttiParam *param = learner->params; param->id != NULL; param++)
        if (g_str_equal(param->id, "trees"))
            return TRUE;
    return FALSE;
}

TuttiTrained *
tutti_train_within_memory(TuttiPlan *plan, const TuttiRecipe *recipe, const TuttiRun *run,
                          GError **error)
{
    g_autoptr(GError) cause = NULL;
    TuttiTrained *trained = tutti_trained_new(plan, recipe, run, &cause);
    TuttiRun alone = tutti_run_part(run, 0, 1, NULL);

    alone.n_threads = 1;
    if (lacks_memory(cause) && tutti_run_threads(run) > 1) {
        g_clear_error(&cause);
        trained = tutti_trained_new(plan, recipe, &alone, &cause);
    }
    if (lacks_memory(cause) && has_trees(recipe->learner))
        tutti_fail(error, TUTTI_ERROR_LIMIT, "%s %s", cause->message,
                   _("Fewer or shallower trees would need less."));
    else if (cause != NULL)
        g_propagate_error(error, g_steal_pointer(&cause));
    return trained;
}

gboolean
tutti_fail_to_train(const TuttiRecipe *recipe, const GError *cause, GError **error)
{
    if (lacks_memory(cause))
        /* Translators: the second part is whole sentences that say why. */
        return tutti_fail(error, TUTTI_ERROR_LIMIT, _("“%1$s” could not be trained. %2$s"),
                          tutti_recipe_title(recipe), cause->message);
    g_propagate_error(error, g_error_copy(cause));
    return FALSE;
}

void
tutti_failure_note(GPtrArray *notes, const TuttiRecipe *recipe, const GError *cause)
{
    if (recipe == NULL)
        tutti_note(notes, "failed-to-measure", tutti_arg_text(cause->message), NULL);
    else if (g_error_matches(cause, TUTTI_ERROR, TUTTI_ERROR_USAGE))
        tutti_note(notes, "failed-by-usage",
                   tutti_arg_titled(recipe->name, tutti_recipe_title(recipe)),
                   tutti_arg_text(cause->message), NULL);
    else
        tutti_note(notes, "failed-to-train",
                   tutti_arg_titled(recipe->name, tutti_recipe_title(recipe)),
                   tutti_arg_text(cause->message), NULL);
}

static const char *
code_of(TuttiNote *note)
{
    const char *code;

    g_variant_get_child(note, 0, "&s", &code);
    return code;
}

GPtrArray *
tutti_analysis_dup_failures(const TuttiAnalysis *self)
{
    GPtrArray *failures = tutti_notes_new();

    for (guint i = 0; i < self->notes->len; i++)
        if (g_str_has_prefix(code_of(self->notes->pdata[i]), "failed-"))
            g_ptr_array_add(failures, g_variant_ref(self->notes->pdata[i]));
    return failures;
}

gboolean
tutti_analysis_check_whole(const TuttiAnalysis *self, GError **error)
{
    g_autoptr(GPtrArray) failures = tutti_analysis_dup_failures(self);

    return failures->len == 0 ||
           tutti_fail(error,
                      g_str_equal(code_of(failures->pdata[0]), "failed-by-usage")
                          ? TUTTI_ERROR_USAGE
                          : TUTTI_ERROR_INPUT,
                      _("Not every model could be trained. The results are those of the others."));
}
