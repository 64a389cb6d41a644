#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reading.h"
#include "cli/terminal.h"
#include "engine/base/note.h"
#include "engine/project/project.h"
#include "present/export/export.h"
#include "present/export/paths.h"

#define LAYOUTS "full|answer|probabilities"

typedef struct {
    char *project, *model, *data, *predictions, *layout, *threads;
} Options;

static gboolean
fail_without_rows(GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_USAGE,
                      _("Give the new rows with --data, --outputs or both."));
}

/* What the options leave open comes from the project. */
static gboolean
complete_request(TuttiApplyRequest *request, const TuttiAnalysis *analysis, GError **error)
{
    const TuttiEntry *recommended = analysis->comparison->recommended;

    if (request->model == NULL && recommended == NULL)
        return tutti_fail(error, TUTTI_ERROR_INPUT, _("The project has no model to apply."));
    if (request->model == NULL) {
        g_autoptr(GPtrArray) notes = tutti_notes_new();

        request->model = recommended->member->name;
        tutti_note(notes, "recommended-applied", tutti_arg_text(request->model), NULL);
        tutti_terminal_tell_notes(notes);
    }
    if (request->data == NULL && request->outputs->len == 0) {
        request->data = analysis->settings->new_rows;
        request->outputs = analysis->settings->new_outputs;
    }
    return request->data != NULL || request->outputs->len > 0 || fail_without_rows(error);
}

static gboolean
check_usage(const Options *options, const TuttiReading *reading, GError **error)
{
    if (options->project == NULL || options->predictions == NULL)
        return tutti_fail(error, TUTTI_ERROR_USAGE, _("Give --project and --predictions."));
    if (reading->loose->len > 0)
        return fail_without_rows(error);
    return tutti_option_check_text(options->model, error);
}

static gboolean
check_output(const Options *options, const TuttiReading *reading, const TuttiAnalysis *analysis,
             GError **error)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();

    g_ptr_array_add(inputs, options->project);
    g_ptr_array_add(inputs, options->data);
    g_ptr_array_extend(inputs, reading->outputs, NULL, NULL);
    tutti_paths_add_sources(inputs, analysis->settings);
    return tutti_paths_check_output(options->predictions, inputs, error);
}

static gboolean
apply(const Options *options, TuttiReading *reading, GError **error)
{
    g_autoptr(GPtrArray) outputs =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);
    g_autoptr(GPtrArray) notes = tutti_notes_new();
    g_autoptr(TuttiAnalysis) analysis = NULL;
    g_autoptr(TuttiTable) data = NULL;
    TuttiRun run = tutti_terminal_run(0);
    TuttiView view = TUTTI_VIEW_INIT;
    TuttiApplyRequest request;
    int layout = TUTTI_APPLY_LAYOUT_FULL;

    if (!check_usage(options, reading, error) ||
        !tutti_option_choice("--layout", options->layout, LAYOUTS, &layout, error) ||
        !tutti_option_threads(options->threads, &run.n_threads, error))
        return FALSE;
    analysis = tutti_project_open(options->project, &view, &run, error);
    if (analysis == NULL || !check_output(options, reading, analysis, error))
        return FALSE;
    reading->second = options->data;
    if (options->data != NULL)
        data = tutti_reading_read(reading, options->data, &run, error);
    request = (TuttiApplyRequest){options->model, data, outputs};
    if ((options->data != NULL && data == NULL) ||
        !tutti_reading_read_all(reading, reading->outputs, outputs, &run, error) ||
        !tutti_reading_check_used(reading, error) || !complete_request(&request, analysis, error) ||
        !tutti_export_applied(analysis, &request, layout, options->predictions, notes, &run, error))
        return FALSE;
    tutti_terminal_tell_notes(notes);
    return TRUE;
}

gboolean
tutti_cli_apply(int argc, char **argv, GError **error)
{
    Options options = {0};
    const GOptionEntry entries[] = {
        TUTTI_OPTION("project", &options.project, "FILE", N_("The saved project")),
        TUTTI_OPTION("model", &options.model, "NAME",
                     N_("The member or combiner to apply; the recommended one if omitted")),
        TUTTI_OPTION("data", &options.data, "FILE", N_("New rows for the trained members")),
        TUTTI_OPTION("predictions", &options.predictions, "FILE", N_("The CSV file to write")),
        TUTTI_OPTION("layout", &options.layout, "LAYOUT",
                     N_("The columns after the id: full, answer or probabilities")),
        TUTTI_OPTION("threads", &options.threads, "N",
                     N_("How many threads to use; all cores if omitted")),
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(TuttiReading) reading = tutti_reading_new();
    g_autoptr(GOptionContext) context =
        tutti_options_new(NULL, N_("Predict new rows with a model of a saved project"), reading);
    gboolean done;

    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    tutti_reading_add_options(context, TRUE);
    done = g_option_context_parse(context, &argc, &argv, error) && apply(&options, reading, error);
    tutti_options_free_values(entries);
    return done;
}
