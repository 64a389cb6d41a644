#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reading.h"
#include "cli/terminal.h"
#include "engine/base/format.h"
#include "engine/base/note.h"
#include "engine/project/project.h"
#include "present/export/applied.h"
#include "present/export/paths.h"
#include "present/findings-applied.h"

#define LAYOUTS "full|answer|probabilities|auto"
#define MOST_TOLD_ROWS 5

typedef struct {
    char *project, *model, *data, *predictions, *layout, *interval, *threads;
    TuttiApplyOutput output;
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
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          analysis->members->len > 0
                              ? _("No model has a score to recommend it. Name one with --model.")
                              : _("The project has no model to apply."));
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
read_level(const char *text, double *level, GError **error)
{
    return tutti_option_number("--interval", text, level, error) &&
           (text == NULL || (*level > 0 && *level < 1) ||
            tutti_fail(error, TUTTI_ERROR_USAGE,
                       _("--interval takes a share between 0 and 1, such as 0.9, not “%s”."),
                       text));
}

/* Takes `text`, which may be NULL. */
static void
tell(gboolean is_warning, char *text)
{
    g_autofree char *line =
        text != NULL ? g_strdup_printf(is_warning ? _("Warning: %s") : _("Note: %s"), text) : NULL;

    if (line != NULL)
        tutti_terminal_tell("", line);
    g_free(text);
}

static void
tell_findings(const TuttiAnalysis *analysis, const TuttiApplied *applied, gboolean with_warnings)
{
    const TuttiJoin *join = applied->join;
    gsize n_told = 0;

    tell(TRUE, tutti_finding_marked(applied));
    for (gsize row = 0; row < join->table->n_rows && n_told < MOST_TOLD_ROWS; row++) {
        g_autoptr(GString) reasons = NULL;

        if (!applied->novelty->marked[row])
            continue;
        reasons = g_string_new(NULL);
        tutti_applied_append_warning(applied, row, reasons);
        tell(TRUE, g_strdup_printf(_("Line %1$s of “%2$s”: %3$s."),
                                   tutti_format_count(tutti_table_line(join->table, row)).text,
                                   join->table->name, reasons->str));
        n_told++;
    }
    if (n_told > 0 && !with_warnings)
        tell(FALSE, g_strdup(_("--warnings adds a column with each row’s reasons.")));
    tell(TRUE, tutti_finding_drift(applied));
    tell(FALSE, tutti_finding_new_score(analysis->comparison, applied));
}

static gboolean
predict(const Options *options, const TuttiAnalysis *analysis, const TuttiApplyRequest *request,
        const TuttiRun *run, GError **error)
{
    TuttiRun applying = tutti_run_part(run, 0, 0.7, NULL);
    TuttiRun writing = tutti_run_part(run, 0.7, 1, _("Writing"));
    g_autoptr(GPtrArray) notes = tutti_notes_new();
    g_auto(TuttiApplied) applied = {0};

    if (request->level > 0 && analysis->join->target->n_classes > 0)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("--interval is for numbers, but “%s” holds classes."),
                          analysis->join->target->name);
    if (!tutti_apply(analysis, request, &applied, notes, &applying, error) ||
        !tutti_export_applied(analysis, &applied, &options->output, options->predictions, &writing,
                              error))
        return FALSE;
    tutti_terminal_tell_notes(notes);
    tell_findings(analysis, &applied, options->output.with_warnings);
    return TRUE;
}

static gboolean
apply(Options *options, TuttiReading *reading, GError **error)
{
    g_autoptr(GPtrArray) outputs =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);
    g_autoptr(TuttiAnalysis) analysis = NULL;
    g_autoptr(TuttiTable) data = NULL;
    TuttiRun run = tutti_terminal_run();
    TuttiView view = TUTTI_VIEW_INIT;
    TuttiApplyRequest request;
    int layout = TUTTI_APPLY_LAYOUT_FULL;
    double level = 0;

    if (!check_usage(options, reading, error) ||
        !tutti_option_choice("--layout", options->layout, LAYOUTS, &layout, error) ||
        !read_level(options->interval, &level, error) ||
        !tutti_option_threads(options->threads, &run.n_threads, error))
        return FALSE;
    analysis = tutti_project_open(options->project, &view, &run, error);
    if (analysis == NULL || !check_output(options, reading, analysis, error))
        return FALSE;
    reading->second = options->data;
    if (options->data != NULL)
        data = tutti_reading_read(reading, options->data, &run, error);
    request = (TuttiApplyRequest){options->model, data, outputs, level};
    options->output.layout = layout;
    return (options->data == NULL || data != NULL) &&
           tutti_reading_read_all(reading, reading->outputs, outputs, &run, error) &&
           tutti_reading_check_used(reading, error) &&
           complete_request(&request, analysis, error) &&
           predict(options, analysis, &request, &run, error);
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
                     N_("The columns after the id: full, answer, probabilities, or auto for "
                        "what the metric scores")),
        TUTTI_OPTION("interval", &options.interval, "LEVEL",
                     N_("Add intervals that hold this share of the true values, such as 0.9")),
        TUTTI_SWITCH("inputs", &options.output.with_inputs, N_("Add the new rows’ own columns")),
        TUTTI_SWITCH("warnings", &options.output.with_warnings,
                     N_("Add a column that says why a row is unlike the training data")),
        TUTTI_SWITCH("ranked", &options.output.ranked,
                     N_("Write the highest number or probability first, with ranks")),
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
