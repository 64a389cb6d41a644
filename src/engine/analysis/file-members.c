/* What an analysis does for its model files. */
#include "engine/analysis/stages.h"

#include "engine/analysis/edits.h"
#include "engine/analysis/model-files.h"
#include "engine/base/error.h"
#include "engine/import/boosters/columns.h"
#include "engine/import/join/naming.h"
#include "engine/import/roles/guess.h"
#include "engine/import/roles/target-column.h"
#include "engine/table/label.h"
#include "engine/table/levels.h"

#include <glib/gi18n-lib.h>

/* NULL where it is for the outputs to say. */
static const TuttiColumn *
find_target(const TuttiSettings *settings)
{
    int column = -1;

    if (settings->data == NULL || settings->model_files->len == 0)
        return NULL;
    if (settings->target != NULL)
        column = tutti_table_find_name_or_number(settings->data, settings->target);
    else if (settings->outputs->len == 0)
        column = tutti_model_files_guess_target(settings->model_files, settings->data);
    return column >= 0 ? &settings->data->columns[column] : NULL;
}

gboolean
tutti_analysis_follow_model_files(TuttiAnalysis *self, GError **error)
{
    TuttiSettings *settings = self->settings;
    const TuttiColumn *target = find_target(settings);
    const TuttiModelFile *first;

    if (target == NULL)
        return settings->model_files->len == 0 || tutti_settings_check_model_files(settings, error);
    first = settings->model_files->pdata[0];
    if (settings->target == NULL &&
        target - settings->data->columns != tutti_guess_target(settings->data, NULL)) {
        settings->target = g_strdup(target->name);
        tutti_note(settings->notes, "target-no-feature", tutti_arg_text(target->name), NULL);
    }
    if (settings->task == TUTTI_TASK_GUESS && !first->is_optional &&
        target->type == TUTTI_COLUMN_NUMBER &&
        first->booster->objective->answers != TUTTI_ANSWERS_SHARE)
        settings->task = tutti_model_file_n_classes(first) > 0 ? TUTTI_TASK_CLASSIFICATION
                                                               : TUTTI_TASK_REGRESSION;
    return TRUE;
}

char **
tutti_settings_dup_model_classes(const TuttiSettings *self)
{
    const TuttiColumn *target = find_target(self);
    const TuttiModelFile *file = target != NULL ? self->model_files->pdata[0] : NULL;
    guint n_classes = file != NULL ? tutti_model_file_n_classes(file) : 0;
    g_autoptr(TuttiLevels) levels =
        n_classes > 0 ? tutti_column_levels(target, n_classes - 1) : NULL;
    g_auto(GStrv) codes = NULL;

    if (levels == NULL || file->classes != NULL)
        return levels != NULL ? g_strdupv(file->classes) : NULL;
    codes = g_new0(char *, n_classes + 1);
    for (guint k = 0; k < n_classes; k++)
        codes[k] = g_strdup_printf("%u", k);
    for (guint i = 0; i < levels->n_levels; i++)
        if (tutti_label_find((const char *const *)codes, n_classes, levels->labels[i]) < 0)
            return NULL;
    return g_steal_pointer(&codes);
}

gboolean
tutti_analysis_has_given(const TuttiAnalysis *self, const char *name)
{
    for (guint i = 0; i < self->join->members->len; i++)
        if (g_str_equal(((TuttiMember *)self->join->members->pdata[i])->name, name))
            return TRUE;
    for (guint i = 0; i < self->model_files->len; i++)
        if (g_str_equal(((TuttiTrained *)self->model_files->pdata[i])->file->name, name))
            return TRUE;
    return FALSE;
}

static void
give_own_name(const TuttiAnalysis *self, TuttiModelFile **file)
{
    while (tutti_member_name_is_reserved((*file)->name) ||
           tutti_analysis_has_given(self, (*file)->name)) {
        g_autoptr(TuttiModelFile) earlier = *file;
        g_autofree char *name = g_strconcat(earlier->name, "-model", NULL);
        TuttiModelFile fields = *earlier;

        fields.name = name;
        *file = tutti_model_file_new(&fields);
    }
}

static TuttiTrained *
find_earlier(const TuttiAnalysis *self, const TuttiAnalysis *previous, const TuttiModelFile *file)
{
    guint index;

    if (previous == NULL || self->plan == NULL ||
        previous->training_join->table != self->training_join->table ||
        !g_ptr_array_find(previous->settings->model_files, file, &index) ||
        !tutti_trained_file_suits(previous->model_files->pdata[index], self->join))
        return NULL;
    return tutti_trained_ref(previous->model_files->pdata[index]);
}

gboolean
tutti_analysis_settle_model_files(TuttiAnalysis *self, const TuttiAnalysis *previous,
                                  const TuttiRun *run, GError **error)
{
    GPtrArray *files = self->settings->model_files;

    for (guint i = 0; i < files->len; i++) {
        TuttiModelFile **file = (TuttiModelFile **)&files->pdata[i];
        TuttiRun step = tutti_run_part(run, (double)i / files->len, (i + 1.0) / files->len, NULL);
        g_autoptr(GError) cause = NULL;
        TuttiTrained *trained;

        give_own_name(self, file);
        trained = find_earlier(self, previous, *file);
        if (self->plan == NULL)
            tutti_fail(&cause, TUTTI_ERROR_INPUT,
                       _("“%s” needs a dataset that has the true values."), (*file)->name);
        else if (trained == NULL)
            trained =
                tutti_trained_new_from_file(*file, self->training_join, self->join, &step, &cause);
        if (trained != NULL) {
            g_ptr_array_add(self->model_files, trained);
        } else if ((*file)->is_optional && !tutti_run_is_cancelled(run)) {
            tutti_note(self->settings->notes, "model-left-out", tutti_arg_text(cause->message),
                       NULL);
            g_ptr_array_remove_index(files, i--);
        } else {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
    }
    return TRUE;
}
