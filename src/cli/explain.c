#include "charts/kinds/diagnosis/kinds.h"
#include "charts/kinds/explain/kinds.h"
#include "cli/commands.h"
#include "cli/explain-command.h"
#include "cli/explain-result.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "engine/analysis/diagnosis.h"
#include "present/export/contributions.h"

/* The scored rows whose contributions are timed for the JSON, where no file wants them all. */
#define MOST_UNWRITTEN_ROWS 1000

static void
command_clear(TuttiExplainCommand *self)
{
    tutti_files_clear(&self->files);
    tutti_applied_clear(&self->applied);
    g_clear_pointer(&self->analysis, tutti_analysis_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiExplainCommand, command_clear)

/* Of many classes, a row is explained for the one that it is given. */
static guint
find_row_class(const TuttiExplainCommand *self)
{
    if (self->data != NULL && self->class == NULL && self->analysis->join->target->n_classes > 2)
        return self->applied.member->predictions.labels[self->view.row];
    return tutti_explained_class(self->analysis, &self->view, TRUE);
}

static TuttiChart *
build_for_new_rows(const TuttiExplainCommand *self, const char *id, GError **error)
{
    const TuttiChartKind *kind = tutti_chart_kind_find(id, NULL);
    const TuttiJoin *join = self->applied.join;
    g_autofree char *name = tutti_row_dup_title(join, self->view.row);

    if (kind == &tutti_waterfall_chart)
        return tutti_waterfall_chart_new(self->analysis, self->applied.entry, find_row_class(self),
                                         join->table, self->view.row, name, &self->run, error);
    if (kind == &tutti_beeswarm_chart)
        return tutti_beeswarm_chart_new(self->analysis, self->applied.entry,
                                        tutti_explained_class(self->analysis, &self->view, FALSE),
                                        join->table, &self->run, error);
    tutti_fail(error, TUTTI_ERROR_USAGE, _("Only waterfall and beeswarm draw the rows of --data."));
    return NULL;
}

static gboolean
write_charts(const TuttiExplainCommand *self, GError **error)
{
    if (self->data == NULL)
        return tutti_files_write(&self->files, self->analysis, &self->view, &self->run, error);
    for (char **wanted = self->files.charts; wanted != NULL && *wanted != NULL; wanted++) {
        g_auto(GStrv) sides = g_strsplit(*wanted, "=", 2);
        g_autoptr(TuttiChart) chart = build_for_new_rows(self, sides[0], error);

        if (chart == NULL ||
            !tutti_chart_save(chart, &self->files.picture, sides[1], &self->run, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
find_contributions(const TuttiExplainCommand *self, TuttiExplainResult *result, GError **error)
{
    TuttiTable *table = self->join->table;
    const char *path = self->contributions;
    gint64 start = g_get_monotonic_time();

    result->contributions =
        self->data != NULL
            ? tutti_explain_table(self->analysis, result->entry, result->output, TRUE, table,
                                  (TuttiRows){.n = table->n_rows}, NULL, &self->run, error)
            : tutti_explain_scored(self->analysis, result->entry, result->output, TRUE,
                                   path != NULL ? G_MAXSIZE : MOST_UNWRITTEN_ROWS, &self->run,
                                   error);
    result->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return result->contributions != NULL &&
           (path == NULL ||
            tutti_export_contributions(self->join, result->contributions, path, &self->run, error));
}

/* The file does not say what its figures are. */
static void
tell_scale(const TuttiExplainResult *result)
{
    g_autofree char *text = tutti_findings_join(
        tutti_finding_scale(result->contributions, result->analysis->comparison->target,
                            result->output),
        tutti_finding_estimate(result->contributions));

    if (text != NULL)
        tutti_terminal_tell("", text);
}

static gboolean
ask_model(const TuttiExplainCommand *self, TuttiExplainResult *result, gboolean wants_all,
          gboolean of_row, GError **error)
{
    const TuttiAnalysis *analysis = self->analysis;
    gboolean has_truth = self->data == NULL && analysis->comparison->baseline != NULL &&
                         !result->entry->member->is_in_sample;

    if (!tutti_explain_command_check_predictor(self, error))
        return FALSE;
    /* Importance comes first, so that fitting the folds' models again is not timed below. */
    if (has_truth && (self->json || (!wants_all && !of_row)) &&
        (result->importance =
             tutti_entry_measure_importance(analysis, result->entry, &self->run, error)) == NULL)
        return FALSE;
    if ((wants_all && !find_contributions(self, result, error)) ||
        (of_row &&
         !tutti_explain_row(analysis, result->entry, find_row_class(self),
                            self->data != NULL ? self->join->table : NULL,
                            self->data != NULL ? (gsize)self->view.row
                                               : tutti_explained_row(analysis, &self->view),
                            &result->row, &self->run, error)))
        return FALSE;
    return TRUE;
}

/* With no file to write and no JSON, it prints what matters and where it fails, or why one row gets
 * its prediction. */
static gboolean
explain(const TuttiExplainCommand *self, GError **error)
{
    const TuttiAnalysis *analysis = self->analysis;
    g_auto(TuttiExplainResult) result = {analysis, tutti_explained_entry(analysis, &self->view),
                                         tutti_explained_class(analysis, &self->view, FALSE)};
    gboolean wants_all = self->json || self->contributions != NULL;
    gboolean prints = !wants_all && self->files.charts == NULL;
    gboolean has_truth = self->data == NULL && analysis->comparison->baseline != NULL;
    gboolean of_row = prints && (self->row != NULL || !has_truth);

    if (!wants_all && !prints)
        return TRUE;
    if (self->data == NULL && (self->json || (prints && !of_row)) &&
        tutti_segments_chart.why_not(analysis, &self->view) == NULL &&
        (result.segments =
             tutti_entry_find_weak_segments(analysis, result.entry, &self->run, error)) == NULL)
        return FALSE;
    /* Imported predictions have their segments, though no model to ask. */
    if ((result.segments == NULL || self->contributions != NULL ||
         tutti_why_not_explained(analysis, &self->view) == NULL) &&
        !ask_model(self, &result, wants_all, of_row, error))
        return FALSE;
    if (self->json)
        tutti_explain_result_print_json(&result);
    else if (prints)
        tutti_explain_result_print_text(&result);
    else
        tell_scale(&result);
    return TRUE;
}

gboolean
tutti_cli_explain(int argc, char **argv, GError **error)
{
    g_autoptr(TuttiReading) reading = tutti_reading_new();
    g_auto(TuttiExplainCommand) self = {
        .reading = reading, .run = tutti_terminal_run(), .view = TUTTI_VIEW_INIT};
    TuttiFiles *files = &self.files;
    const GOptionEntry entries[] = {
        TUTTI_OPTION("project", &self.project, "FILE", N_("The saved project")),
        TUTTI_OPTION("model", &self.model, "NAME",
                     N_("The member or combiner to explain; the recommended one if omitted")),
        TUTTI_OPTION("data", &self.data, "FILE",
                     N_("New rows to explain, instead of the scored ones")),
        TUTTI_OPTION("class", &self.class, "CLASS", N_("The class whose probability is explained")),
        TUTTI_OPTION("contributions", &self.contributions, "FILE",
                     N_("Write each row’s contributions")),
        TUTTI_SWITCH("json", &self.json, N_("Print the results as JSON")),
        TUTTI_OPTIONS("chart", &files->charts, "KIND=FILE",
                      N_("Write a chart as PNG, SVG or PDF; repeatable")),
        TUTTI_OPTION("row", &self.row, "N", N_("The row to explain, counted from 1")),
        TUTTI_OPTION("column", &files->shown.column, "COLUMN",
                     N_("The column whose effect or errors are shown")),
        TUTTI_OPTIONS("set", &self.changes, "COLUMN=VALUE",
                      N_("A changed cell for the what-if chart; repeatable")),
        TUTTI_OPTION("features", &files->shown.features, "X,Y",
                     N_("The features that the decision regions plot")),
        TUTTI_OPTION("tree", &files->shown.tree, "N", N_("Which of the model’s trees is drawn")),
        TUTTI_OPTION("levels", &files->shown.levels, "N",
                     N_("How many levels of the tree are drawn")),
        TUTTI_OPTION("setting", &files->shown.setting, "ID",
                     N_("The setting that the overfitting chart varies")),
        TUTTI_OPTION("size", &files->size, "WxH", N_("The size of charts in pixels")),
        TUTTI_OPTION("dpi", &files->dpi, "N",
                     N_("The resolution of charts, which sets the size of their text")),
        TUTTI_SWITCH("dark", &files->dark, N_("Draw charts on a dark background")),
        TUTTI_OPTION("threads", &self.threads, "N",
                     N_("How many threads to use; all cores if omitted")),
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = tutti_options_new(
        NULL, N_("Explain the predictions of a model of a saved project"), reading);
    g_autofree char *kinds = tutti_help_dup_charts("explain");
    gboolean done;

    g_option_context_set_description(context, kinds);
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    tutti_reading_add_options(context, TRUE);
    done = g_option_context_parse(context, &argc, &argv, error) &&
           tutti_explain_command_prepare(&self, error) && write_charts(&self, error) &&
           explain(&self, error);
    tutti_options_free_values(entries);
    return done;
}
