#include "engine/import/roles/question.h"

#include "engine/import/roles/outputs.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GPtrArray *choices;
} TuttiQuestionErrorPrivate;

static void
tutti_question_error_private_init(TuttiQuestionErrorPrivate *self)
{
    self->choices = NULL;
}

static void
tutti_question_error_private_copy(const TuttiQuestionErrorPrivate *from,
                                  TuttiQuestionErrorPrivate *to)
{
    to->choices = from->choices != NULL ? g_ptr_array_ref(from->choices) : NULL;
}

static void
tutti_question_error_private_clear(TuttiQuestionErrorPrivate *self)
{
    g_clear_pointer(&self->choices, g_ptr_array_unref);
}

G_DEFINE_EXTENDED_ERROR(TuttiQuestionError, tutti_question_error)

TuttiReadingChoice *
tutti_choice_new(void)
{
    TuttiReadingChoice *self = g_new0(TuttiReadingChoice, 1);

    self->stated = tutti_roles_new();
    return self;
}

static void
free_choice(gpointer data)
{
    TuttiReadingChoice *self = data;

    g_variant_unref(self->summary);
    g_hash_table_unref(self->roles);
    g_hash_table_unref(self->stated);
    g_free(self->target);
    g_free(self);
}

GPtrArray *
tutti_choice_list_new(void)
{
    return g_ptr_array_new_with_free_func(free_choice);
}

gboolean
tutti_ask(GError **error, const char *label, GPtrArray *choices)
{
    GError *question =
        g_error_new(TUTTI_QUESTION_ERROR, 0, "%s: %s", label,
                    _("It can be read in more than one way, and the scores would differ."));

    tutti_question_error_get_private(question)->choices = g_ptr_array_ref(choices);
    g_propagate_error(error, question);
    return FALSE;
}

GPtrArray *
tutti_error_get_choices(const GError *error)
{
    return error->domain == TUTTI_QUESTION_ERROR ? tutti_question_error_get_private(error)->choices
                                                 : NULL;
}
