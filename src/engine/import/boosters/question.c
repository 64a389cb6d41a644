#include "engine/import/boosters/question.h"

#include <glib/gi18n-lib.h>

typedef TuttiModelQuestion TuttiModelQuestionErrorPrivate;

static void
tutti_model_question_error_private_init(TuttiModelQuestion *self)
{
    *self = (TuttiModelQuestion){0};
}

static void
tutti_model_question_error_private_copy(const TuttiModelQuestion *from, TuttiModelQuestion *to)
{
    *to = (TuttiModelQuestion){tutti_model_file_new(from->guess), g_strdupv(from->options)};
}

static void
tutti_model_question_error_private_clear(TuttiModelQuestion *self)
{
    g_clear_pointer(&self->guess, tutti_model_file_unref);
    g_strfreev(self->options);
}

G_DEFINE_EXTENDED_ERROR(TuttiModelQuestionError, tutti_model_question_error)

gboolean
tutti_ask_about_model(GError **error, TuttiModelTopic topic, const TuttiModelFile *guess,
                      char **options)
{
    GError *question =
        g_error_new(TUTTI_MODEL_QUESTION_ERROR, topic,
                    topic == TUTTI_ASK_CLASSES
                        ? _("The model “%s” does not name its classes, and its predictions do not "
                            "show which is which.")
                        : _("The model “%s” does not name its features, and the data does not "
                            "show which columns they are."),
                    guess->name);

    *tutti_model_question_error_get_private(question) =
        (TuttiModelQuestion){tutti_model_file_new(guess), g_strdupv(options)};
    g_propagate_error(error, question);
    return FALSE;
}

const TuttiModelQuestion *
tutti_error_get_model_question(const GError *error)
{
    return error->domain == TUTTI_MODEL_QUESTION_ERROR
               ? tutti_model_question_error_get_private(error)
               : NULL;
}
