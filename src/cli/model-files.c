#include "cli/model-files.h"

#include "cli/options.h"
#include "cli/terminal.h"
#include "engine/analysis/edits.h"
#include "engine/import/boosters/question.h"

/* What follows NAME= in `text`; NULL where it is about another model. */
static const char *
skip_name(const char *text, const TuttiModelFile *file)
{
    gsize size = strlen(file->name);

    return strncmp(text, file->name, size) == 0 && text[size] == '=' ? text + size + 1 : NULL;
}

/* A list without a model's name holds for every model file. */
static gboolean
apply_list(const char *text, TuttiModelTopic topic, TuttiSettings *settings, GError **error)
{
    const GPtrArray *files = settings->model_files;
    gboolean is_named = FALSE;

    if (!tutti_option_check_text(text, error))
        return FALSE;
    for (guint i = 0; i < files->len; i++)
        is_named |= skip_name(text, files->pdata[i]) != NULL;
    for (guint i = 0; i < files->len; i++) {
        TuttiModelFile fields = *(TuttiModelFile *)files->pdata[i];
        const char *list = is_named ? skip_name(text, &fields) : text;
        g_autoptr(GPtrArray) items = tutti_option_items((char *[]){(char *)list, NULL});

        g_ptr_array_add(items, NULL);
        *(topic == TUTTI_ASK_CLASSES ? &fields.classes : &fields.columns) = (char **)items->pdata;
        if (list != NULL)
            tutti_edit_model_choices(settings, &fields);
    }
    return files->len > 0 ||
           tutti_fail(error, TUTTI_ERROR_USAGE, _("Give the model with --model-file."));
}

static gboolean
hold_out(const char *name, TuttiSettings *settings, GError **error)
{
    return tutti_option_check_text(name, error) &&
           (tutti_edit_model_held_out(settings, name, TRUE) ||
            tutti_fail(error, TUTTI_ERROR_USAGE, _("No model file is called “%s”."), name));
}

gboolean
tutti_model_options_apply(const TuttiModelOptions *self, const GPtrArray *more,
                          TuttiSettings *settings, const TuttiRun *run, GError **error)
{
    for (char **path = self->paths; path != NULL && *path != NULL; path++)
        if (!tutti_edit_open_models(settings, *path, run, error))
            return FALSE;
    for (guint i = 0; i < more->len; i++)
        if (!tutti_edit_open_models(settings, more->pdata[i], run, error))
            return FALSE;
    for (char **list = self->classes; list != NULL && *list != NULL; list++)
        if (!apply_list(*list, TUTTI_ASK_CLASSES, settings, error))
            return FALSE;
    for (char **list = self->features; list != NULL && *list != NULL; list++)
        if (!apply_list(*list, TUTTI_ASK_COLUMNS, settings, error))
            return FALSE;
    for (char **name = self->held_out; name != NULL && *name != NULL; name++)
        if (!hold_out(*name, settings, error))
            return FALSE;
    return tutti_settings_check_model_files(settings, error);
}

void
tutti_model_options_tell_answer(const GError *error)
{
    const TuttiModelQuestion *question = tutti_error_get_model_question(error);
    gboolean of_classes = error->code == TUTTI_ASK_CLASSES;
    g_autofree char *list = NULL, *value = NULL, *quoted = NULL;

    if (question == NULL)
        return;
    list = g_strjoinv(",", of_classes ? question->guess->classes : question->guess->columns);
    value = g_strjoin("=", question->guess->name, list, NULL);
    quoted = g_shell_quote(value);
    tutti_terminal_tell("", _("List them in the model’s own order, such as:"));
    tutti_terminal_tell(of_classes ? "  --model-classes " : "  --model-features ", quoted);
}
