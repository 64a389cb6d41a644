/* Everything the window writes: projects and tables. */
#include "app/core/preferences.h"
#include "app/dialogs/report-dialog.h"
#include "app/widgets/feedback.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/saving.h"
#include "app/window/window-private.h"
#include "engine/base/file.h"
#include "engine/project/project.h"
#include "present/export/export.h"

#include <glib/gi18n-lib.h>

typedef enum {
    OUTPUT_PROJECT,
    OUTPUT_PROJECT_REGARDLESS, /* Even over what another window has saved. */
    OUTPUT_SCORES,
    OUTPUT_PREDICTIONS,
    OUTPUT_PREDICTIONS_IN_FULL, /* With the inputs, the truth and the errors. */
    OUTPUT_DISAGREEMENTS,
} Output;

typedef struct {
    Output output;
    TuttiAnalysis *analysis;
    TuttiView view;
    TuttiWindowFunc then;
    guint document;
    guint64 stamp;
} Writing;

static void
writing_free(gpointer data)
{
    g_autofree Writing *self = data;

    tutti_analysis_unref(self->analysis);
}

static gboolean
write_file(gpointer input, const char *path, const TuttiRun *run, GError **error)
{
    Writing *self = input;

    switch (self->output) {
    case OUTPUT_PROJECT:
    case OUTPUT_PROJECT_REGARDLESS:
        return tutti_project_update(self->analysis, &self->view, path, &self->stamp, run, error);
    case OUTPUT_SCORES:
        return tutti_export_scores(self->analysis, path, run, error);
    case OUTPUT_PREDICTIONS:
        return tutti_export_predictions(self->analysis, 0, path, run, error);
    case OUTPUT_PREDICTIONS_IN_FULL:
        return tutti_export_predictions(self->analysis,
                                        TUTTI_WITH_INPUTS | TUTTI_WITH_TRUTH | TUTTI_WITH_ERROR,
                                        path, run, error);
    default:
        return tutti_export_disagreements(self->analysis, path, run, error);
    }
}

static void
on_saved(GtkWindow *window, gpointer input, const char *path)
{
    TuttiWindow *self = TUTTI_WINDOW(window);
    const Writing *writing = input;

    tutti_recent_add((const char *[]){path, NULL});

    /* What was opened in the meantime must not be saved over this project later. */
    if (writing->document != tutti_session_get_document(self->session))
        return;
    tutti_session_mark_saved(self->session, writing->analysis, path, writing->stamp);
    if (writing->then != NULL)
        tutti_window_guard_unsaved(self, writing->then);
}

static void save_project(TuttiWindow *self, gboolean ask_where, TuttiWindowFunc then);
static void start_writing(GtkWidget *widget, Output output, const char *path);

static void
on_conflict_answered(TuttiWindow *self, TuttiAnswer answer)
{
    const char *path = tutti_session_get_project_path(self->session);

    if (answer == TUTTI_ANSWER_KEEP)
        save_project(self, TRUE, self->after_saving);
    else if (answer == TUTTI_ANSWER_LOSE && path != NULL)
        start_writing(GTK_WIDGET(self), OUTPUT_PROJECT_REGARDLESS, path);
}

static gboolean
on_failed(GtkWindow *window, gpointer input, const GError *error)
{
    const Writing *writing = input;

    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG) ||
        writing->document != tutti_session_get_document(TUTTI_WINDOW(window)->session))
        return FALSE;
    tutti_window_ask(TUTTI_WINDOW(window), _("The Project Has Changed"), error->message,
                     (const char *[]){_("_Cancel"), _("_Replace"), _("Save _As…")},
                     on_conflict_answered);
    return TRUE;
}

static void
start_writing(GtkWidget *widget, Output output, const char *path)
{
    static const TuttiSaver exporter = {write_file, writing_free};
    static const TuttiSaver saver = {write_file, writing_free, on_saved, on_failed, TRUE};
    TuttiWindow *self = TUTTI_WINDOW(widget);
    const char *project = tutti_session_get_project_path(self->session);
    gboolean is_project = output == OUTPUT_PROJECT || output == OUTPUT_PROJECT_REGARDLESS;
    gboolean is_checked =
        output == OUTPUT_PROJECT && project != NULL && tutti_paths_are_same(project, path);
    Writing writing = {
        .output = output,
        .analysis = tutti_analysis_ref(is_project ? tutti_session_get_lasting(self->session)
                                                  : tutti_session_get_analysis(self->session)),
        .view = *tutti_session_get_view(self->session),
        .then = self->after_saving,
        .document = tutti_session_get_document(self->session),
        .stamp = is_checked ? tutti_session_get_stamp(self->session) : 0,
    };

    tutti_save(widget, is_project ? &saver : &exporter, g_memdup2(&writing, sizeof writing), path);
}

static void
write_project(GtkWidget *self, const char *path)
{
    /* Training that went on would leave new unsaved work, and the question would come again. */
    if (TUTTI_WINDOW(self)->after_saving != NULL)
        tutti_session_cancel(TUTTI_WINDOW(self)->session);
    start_writing(self, OUTPUT_PROJECT, path);
}

static void
write_scores(GtkWidget *self, const char *path)
{
    start_writing(self, OUTPUT_SCORES, path);
}

static void
write_predictions(GtkWidget *self, const char *path)
{
    start_writing(self, OUTPUT_PREDICTIONS, path);
}

static void
write_predictions_in_full(GtkWidget *self, const char *path)
{
    start_writing(self, OUTPUT_PREDICTIONS_IN_FULL, path);
}

static void
write_disagreements(GtkWidget *self, const char *path)
{
    start_writing(self, OUTPUT_DISAGREEMENTS, path);
}

static void
choose_path(TuttiWindow *self, const char *title, const char *ending, TuttiPathFunc on_chosen)
{
    g_autofree char *stem = tutti_session_dup_name(self->session);
    g_autofree char *name = g_strconcat(stem, ending, NULL);

    tutti_choose_to_save(GTK_WIDGET(self), title, name, on_chosen);
}

static void
save_project(TuttiWindow *self, gboolean ask_where, TuttiWindowFunc then)
{
    const char *path = tutti_session_get_project_path(self->session);

    /* Two saves could finish in the wrong order. */
    if (tutti_is_saving(GTK_WINDOW(self))) {
        tutti_toast(GTK_WIDGET(self), _("Another file is still being saved"));
        return;
    }
    self->after_saving = then;
    if (path == NULL || ask_where)
        choose_path(self, _("Save Project"), TUTTI_PROJECT_SUFFIX, write_project);
    else
        write_project(GTK_WIDGET(self), path);
}

static void
on_unsaved_answered(TuttiWindow *self, TuttiAnswer answer)
{
    if (answer == TUTTI_ANSWER_KEEP)
        save_project(self, FALSE, self->after_saving);
    else if (answer == TUTTI_ANSWER_LOSE)
        self->after_saving(self);
}

void
tutti_window_guard_unsaved(TuttiWindow *self, TuttiWindowFunc then)
{
    if (!tutti_session_is_dirty(self->session)) {
        then(self);
        return;
    }

    g_autofree char *name = tutti_session_dup_name(self->session);
    g_autofree char *body = g_strdup_printf(
        _("The models and settings of “%s” will be lost unless you save them as a project."), name);

    self->after_saving = then;
    tutti_window_ask(self, _("Save Changes?"), body,
                     (const char *[]){_("_Cancel"), _("_Discard"), _("_Save")},
                     on_unsaved_answered);
}

static void
save(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    save_project(self, FALSE, NULL);
}

static void
save_as(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    save_project(self, TRUE, NULL);
}

static void
export_scores(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    choose_path(self, _("Export Scores"), "-scores.csv", write_scores);
}

static void
export_predictions(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    choose_path(self, _("Export Predictions"), "-predictions.csv",
                g_variant_get_boolean(parameter) ? write_predictions_in_full : write_predictions);
}

static void
export_disagreements(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    choose_path(self, _("Export Disagreeing Rows"), "-disagreements.csv", write_disagreements);
}

static void
export_report(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    tutti_report_dialog_present(self, TUTTI_WINDOW(self)->session);
}

static void
export_chart(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    if (tutti_window_shows_lessons(self))
        tutti_lesson_export(tutti_lessons_get_current(TUTTI_WINDOW(self)->lessons));
    else
        tutti_panel_export_chart(tutti_workspace_get_panel(TUTTI_WINDOW(self)->workspace));
}

void
tutti_window_init_saving(TuttiWindow *self)
{
    static const GActionEntry actions[] = {
        {"save", save},
        {"save-as", save_as},
        {"export-chart", export_chart},
        {"export-scores", export_scores},
        {"export-predictions", export_predictions, "b"},
        {"export-disagreements", export_disagreements},
        {"export-report", export_report},
    };

    tutti_saving_attach(GTK_WINDOW(self), self->activity, self->session);
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}
