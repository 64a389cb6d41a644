#include "cli/explain-command.h"

#include "cli/options.h"
#include "cli/terminal.h"
#include "engine/analysis/what-if.h"
#include "engine/base/note.h"
#include "engine/project/project.h"
#include "engine/table/label.h"
#include "present/export/paths.h"
#include "present/findings-explain.h"

static gboolean
open_project(TuttiExplainCommand *self, GError **error)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    g_autoptr(TuttiSettings) settings = NULL;
    TuttiView saved;
    gboolean prepared;

    if (self->project == NULL || self->reading->loose->len > 0 || self->reading->outputs->len > 0)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("Give the project with --project, and any new rows with --data."));
    if (!tutti_option_threads(self->threads, &self->run.n_threads, error) ||
        (self->analysis = tutti_project_open(self->project, &saved, &self->run, error)) == NULL)
        return FALSE;
    self->join = self->analysis->join;
    settings = tutti_settings_copy(self->analysis->settings);
    g_ptr_array_add(inputs, self->data);
    tutti_paths_add_sources(inputs, settings);
    /* The contributions' file is checked like any other table of results. */
    self->files.predictions = self->contributions;
    prepared =
        tutti_files_prepare(&self->files, self->project, inputs, self->json, settings, error);
    self->files.predictions = NULL;
    return prepared;
}

static gboolean
choose_model(TuttiExplainCommand *self, GError **error)
{
    const TuttiComparison *comparison = self->analysis->comparison;
    const TuttiEntry *entry = tutti_comparison_find(comparison, self->model);
    g_autoptr(GString) names = g_string_new(NULL);

    self->view.member = g_intern_string(self->model);
    if (comparison->singles->len == 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT, _("There is no model to explain yet."));
    if (self->model == NULL || (entry != NULL && entry->member->source != TUTTI_SOURCE_BASELINE))
        return TRUE;
    for (guint i = 0; i < comparison->entries->len; i++)
        if ((entry = comparison->entries->pdata[i])->member->source != TUTTI_SOURCE_BASELINE)
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", entry->member->name);
    return tutti_fail(error, TUTTI_ERROR_USAGE,
                      _("There is no model “%1$s” to explain. The models are: %2$s."), self->model,
                      names->str);
}

static gboolean
choose_class(TuttiExplainCommand *self, GError **error)
{
    const TuttiTarget *target = self->analysis->comparison->target;
    g_autofree char *names = target->n_classes > 0 ? g_strjoinv(", ", target->class_names) : NULL;

    self->view.shown_class = g_intern_string(self->class);
    if (self->class == NULL || tutti_label_find((const char *const *)target->class_names,
                                                target->n_classes, self->class) >= 0)
        return TRUE;
    return names == NULL
               ? tutti_fail(error, TUTTI_ERROR_USAGE,
                            _("--class is for classes, but “%s” holds numbers."), target->name)
               : tutti_fail(error, TUTTI_ERROR_USAGE,
                            _("There is no class “%1$s”. The classes are: %2$s."), self->class,
                            names);
}

static gboolean
choose_changes(TuttiExplainCommand *self, GError **error)
{
    const TuttiTable *table = self->analysis->join->table;

    for (char **change = self->changes; change != NULL && *change != NULL; change++) {
        g_auto(GStrv) sides = g_strsplit(*change, "=", 2);
        const char *column;

        if (!tutti_option_check_text(*change, error))
            return FALSE;
        if (g_strv_length(sides) < 2)
            return tutti_option_fail("--set", *change, "COLUMN=VALUE", error);
        if ((column = tutti_option_column(table, sides[0], error)) == NULL)
            return FALSE;
        self->view.what_if = tutti_what_if_change(
            self->view.what_if, tutti_explained_row(self->analysis, &self->view), column, sides[1]);
    }
    return TRUE;
}

gboolean
tutti_explain_command_check_predictor(const TuttiExplainCommand *self, GError **error)
{
    const char *why_not = tutti_why_not_explained(self->analysis, &self->view);

    return why_not == NULL ||
           tutti_fail(error, TUTTI_ERROR_INPUT, "%s: %s",
                      tutti_explained_entry(self->analysis, &self->view)->member->name, why_not);
}

/* Applying the model finds the new rows' ids and features, and says what is amiss with them. */
static gboolean
read_new_rows(TuttiExplainCommand *self, GError **error)
{
    g_autoptr(GPtrArray) notes = tutti_notes_new();
    g_autoptr(TuttiTable) data = NULL;

    self->reading->second = self->data;
    if (!tutti_explain_command_check_predictor(self, error) ||
        (data = tutti_reading_read(self->reading, self->data, &self->run, error)) == NULL ||
        !tutti_apply(self->analysis,
                     &(TuttiApplyRequest){
                         tutti_explained_entry(self->analysis, &self->view)->member->name, data},
                     &self->applied, notes, &self->run, error))
        return FALSE;
    self->join = self->applied.join;
    tutti_terminal_tell_notes(notes);
    return TRUE;
}

static gboolean
choose_row(TuttiExplainCommand *self, GError **error)
{
    guint64 row = self->data != NULL;

    if (!tutti_option_count("--row", self->row, 1, self->join->table->n_rows, &row, error))
        return FALSE;
    self->view.row = (gssize)row - 1;
    return TRUE;
}

gboolean
tutti_explain_command_prepare(TuttiExplainCommand *self, GError **error)
{
    return tutti_option_check_text(self->model, error) &&
           tutti_option_check_text(self->class, error) && open_project(self, error) &&
           choose_model(self, error) && choose_class(self, error) &&
           (self->data == NULL || read_new_rows(self, error)) &&
           tutti_reading_check_used(self->reading, error) &&
           tutti_shown_apply(&self->files.shown, self->analysis, &self->view, error) &&
           choose_row(self, error) && choose_changes(self, error) &&
           tutti_shown_check(&self->files.shown, self->analysis, &self->view, &self->run, error);
}
