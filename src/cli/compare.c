#include "cli/choices.h"
#include "cli/commands.h"
#include "cli/files.h"
#include "cli/help.h"
#include "cli/json.h"
#include "cli/model-files.h"
#include "cli/options.h"
#include "cli/reading.h"
#include "cli/result.h"
#include "cli/terminal.h"
#include "engine/analysis/examples.h"
#include "engine/analysis/failures.h"
#include "engine/analysis/placement.h"
#include "engine/base/file.h"
#include "engine/base/note.h"
#include "engine/project/project.h"
#include "present/export/paths.h"

typedef struct {
    char *data, *test, *project, *example, *threads, *ballot;
    gboolean json;
    TuttiChoices choices;
    TuttiModelOptions models;
    TuttiFiles files;
    TuttiReading *reading;

    TuttiRun run;
    TuttiView view;
    guint64 ballot_row; /* From 1. */
    TuttiSettings *settings;
    TuttiAnalysis *analysis; /* At first the project's, if one was opened. */
} Compare;

static void
clear_compare(Compare *self)
{
    tutti_files_clear(&self->files);
    g_clear_pointer(&self->reading, tutti_reading_free);
    g_clear_pointer(&self->settings, tutti_settings_free);
    g_clear_pointer(&self->analysis, tutti_analysis_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compare, clear_compare)

static gboolean
adds_files(const Compare *self)
{
    return self->reading->outputs->len > 0 || self->reading->loose->len > 0 ||
           self->reading->models->len > 0 || tutti_model_options_any(&self->models);
}

static gboolean
check_usage(Compare *self, GError **error)
{
    if (self->data == NULL && self->project == NULL && self->example == NULL && !adds_files(self))
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("Give --data, --outputs, --project or --example."));
    return tutti_options_exclude("--project", self->project, "--example", self->example, error) &&
           tutti_options_exclude("--project", self->project, "--data", self->data, error) &&
           tutti_options_exclude("--example", self->example, "--data", self->data, error) &&
           tutti_options_exclude("--test", self->test, "--folds", self->choices.folds, error) &&
           tutti_option_threads(self->threads, &self->run.n_threads, error);
}

static gboolean
start_settings(Compare *self, GError **error)
{
    g_autoptr(GPtrArray) notes = tutti_notes_new();

    if (self->project != NULL) {
        if (self->files.save != NULL && tutti_paths_are_same(self->files.save, self->project))
            self->files.stamp = tutti_project_read_stamp(self->project);
        self->analysis = tutti_project_open(self->project, &self->view, &self->run, error);
        self->settings =
            self->analysis != NULL ? tutti_settings_copy(self->analysis->settings) : NULL;
    } else if (self->example != NULL) {
        const TuttiExample *example = tutti_example_find(self->example, error);

        self->settings = example != NULL ? tutti_example_load(example, &self->run, error) : NULL;
    } else {
        self->settings = tutti_settings_new();
    }
    if (self->settings == NULL ||
        !tutti_choices_apply(&self->choices, self->settings, notes, error))
        return FALSE;
    tutti_terminal_tell_notes(notes);
    return TRUE;
}

static gboolean
prepare_files(Compare *self, GError **error)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();

    g_ptr_array_add(inputs, self->data);
    g_ptr_array_add(inputs, self->test);
    g_ptr_array_extend(inputs, self->reading->outputs, NULL, NULL);
    g_ptr_array_extend(inputs, self->reading->loose, NULL, NULL);
    g_ptr_array_extend(inputs, self->reading->models, NULL, NULL);
    for (char **path = self->models.paths; path != NULL && *path != NULL; path++)
        g_ptr_array_add(inputs, *path);
    if (self->project != NULL)
        tutti_paths_add_sources(inputs, self->settings);
    return tutti_files_prepare(&self->files, self->project, inputs,
                               self->json || self->ballot != NULL, self->settings, error);
}

static gboolean
read_table(Compare *self, const char *path, TuttiTable **table, GError **error)
{
    if (path == NULL)
        return TRUE;
    g_clear_pointer(table, tutti_table_unref);
    *table = tutti_reading_read(self->reading, path, &self->run, error);
    return *table != NULL;
}

static gboolean
read_inputs(Compare *self, GError **error)
{
    g_autoptr(GPtrArray) loose =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);
    g_autoptr(GPtrArray) outputs =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);
    TuttiSettings *settings = self->settings;
    TuttiReading *reading = self->reading;

    reading->second = reading->test = self->test;
    if (!read_table(self, self->data, &settings->data, error) ||
        !read_table(self, self->test, &settings->test, error) ||
        !tutti_reading_read_all(reading, reading->loose, loose, &self->run, error) ||
        !tutti_reading_read_all(reading, reading->outputs, outputs, &self->run, error))
        return FALSE;
    tutti_edit_place_files(settings, loose, outputs);
    return tutti_model_options_apply(&self->models, reading->models, settings, &self->run, error) &&
           tutti_reading_check_used(self->reading, error) &&
           tutti_choices_apply_columns(&self->choices, settings, error);
}

/* JSON lists a boosted member's rounds, which its study holds. A bagged member's study costs more,
 * so its out-of-bag score comes only beside those rounds or with a project. */
static void
measure_for_json(Compare *self)
{
    g_autoptr(GPtrArray) members = tutti_analysis_list_fits(self->analysis);
    gboolean wanted = self->project != NULL || self->files.save != NULL;

    for (guint i = 0; i < members->len; i++)
        wanted |= tutti_recipe_family(((TuttiTrained *)members->pdata[i])->recipe) ==
                  TUTTI_FAMILY_BOOSTED;
    for (guint i = 0; wanted && i < members->len; i++) {
        const TuttiTrained *trained = members->pdata[i];
        g_autoptr(GError) cause = NULL;

        if (tutti_recipe_family(trained->recipe) != TUTTI_FAMILY_SINGLE &&
            tutti_trained_measure_study(trained, &self->run, &cause) == NULL)
            tutti_note(
                self->analysis->notes, "failed-to-study",
                tutti_arg_titled(trained->recipe->name,
                                 tutti_analysis_title(self->analysis, trained->recipe->name)),
                tutti_arg_text(cause->message), NULL);
    }
}

static gboolean
is_project_unchanged(const Compare *self)
{
    const TuttiSettings *saved = self->analysis != NULL ? self->analysis->settings : NULL;

    return saved != NULL && !tutti_choices_any(&self->choices) && self->test == NULL &&
           !adds_files(self) && saved->with_bias_variance == self->settings->with_bias_variance;
}

static gboolean
choose_what_to_show(Compare *self, GError **error)
{
    return tutti_option_count("--ballot", self->ballot, 1, self->analysis->join->table->n_rows,
                              &self->ballot_row, error) &&
           tutti_shown_apply(&self->files.shown, self->analysis, &self->view, error);
}

/* Options that name members, rows or features are checked as soon as those are known. */
static gboolean
analyse(Compare *self, GError **error)
{
    g_autoptr(TuttiAnalysis) previous = g_steal_pointer(&self->analysis);
    g_autoptr(TuttiAnalysis) planned = NULL;

    if (tutti_choices_need_plan(&self->choices)) {
        planned = tutti_analysis_begin(self->settings, previous, &self->run, error);
        if (planned != NULL && planned->plan == NULL)
            return tutti_fail(error, TUTTI_ERROR_INPUT,
                              _("Training needs a dataset with features and a known target."));
        if (planned == NULL ||
            !tutti_choices_apply_learners(&self->choices, planned->plan, self->settings, error))
            return FALSE;
    }
    self->analysis = tutti_analysis_begin(self->settings, planned != NULL ? planned : previous,
                                          &self->run, error);
    return self->analysis != NULL &&
           tutti_choices_apply_members(&self->choices, self->analysis, error) &&
           choose_what_to_show(self, error) &&
           tutti_analysis_finish(self->analysis, previous, NULL, NULL, &self->run, error);
}

static gboolean
find_ballot(const Compare *self, TuttiBallot **ballot, GError **error)
{
    TuttiComparison *comparison = self->analysis->comparison;
    gssize position;

    if (self->ballot == NULL)
        return TRUE;
    position = tutti_comparison_position(comparison, self->ballot_row - 1);
    if (comparison->combined->len == 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("A ballot needs two or more voting members."));
    if (position < 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("Row %s has no ballot, since it lacks its true value or a prediction."),
                          self->ballot);
    *ballot = tutti_ballot_new(comparison, position);
    return TRUE;
}

static gboolean
compare(Compare *self, GError **error)
{
    g_autoptr(TuttiBallot) ballot = NULL;

    if (!check_usage(self, error) || !start_settings(self, error) || !prepare_files(self, error) ||
        !read_inputs(self, error))
        return FALSE;
    if (is_project_unchanged(self) ? !choose_what_to_show(self, error) : !analyse(self, error))
        return FALSE;
    if (self->json)
        measure_for_json(self);
    tutti_terminal_tell_notes(self->analysis->notes);
    if (!tutti_shown_check(&self->files.shown, self->analysis, &self->view, &self->run, error) ||
        !tutti_files_write(&self->files, self->analysis, &self->view, &self->run, error) ||
        !find_ballot(self, &ballot, error))
        return FALSE;
    if (!self->files.takes_output)
        (self->json ? tutti_result_print_json : tutti_result_print_text)(self->analysis, ballot);
    return tutti_analysis_check_whole(self->analysis, error);
}

gboolean
tutti_cli_compare(int argc, char **argv, GError **error)
{
    g_auto(Compare) self = {
        .reading = tutti_reading_new(), .run = tutti_terminal_run(), .view = TUTTI_VIEW_INIT};
    TuttiChoices *choices = &self.choices;
    TuttiFiles *files = &self.files;
    const GOptionEntry entries[] = {
        TUTTI_OPTION("data", &self.data, "FILE", N_("The dataset")),
        TUTTI_OPTION("project", &self.project, "FILE", N_("Start from a saved project")),
        TUTTI_OPTION("example", &self.example, "ID", N_("Start from a built-in example")),
        TUTTI_OPTIONS("model-file", &self.models.paths, "FILE",
                      N_("An XGBoost or LightGBM model; repeatable")),
        TUTTI_OPTIONS("model-classes", &self.models.classes, "[NAME=]CLASS,…",
                      N_("A model file’s classes, in its own order")),
        TUTTI_OPTIONS("model-features", &self.models.features, "[NAME=]COLUMN,…",
                      N_("A model file’s features, in its own order")),
        TUTTI_OPTIONS("model-held-out", &self.models.held_out, "NAME",
                      N_("Score this model file even if the rows look like its training rows")),
        TUTTI_OPTION("target", &choices->target, "COLUMN",
                     N_("What is predicted, by name or number; guessed if omitted")),
        TUTTI_OPTION("task", &choices->task, "TASK",
                     N_("regression or classification; guessed if omitted")),
        TUTTI_OPTION("positive-class", &choices->positive_class, "CLASS",
                     N_("The class that is acted on, and that a single probability is of")),
        TUTTI_OPTIONS("where", &choices->where, "'COLUMN OP VALUE'",
                      N_("Keep only the rows that meet this; repeatable")),
        TUTTI_OPTIONS("drop-row", &choices->drop_rows, "N,…",
                      N_("Leave out these rows, counted from 1")),
        TUTTI_OPTIONS("correct", &choices->correct, "N:COLUMN=VALUE",
                      N_("Correct a cell of row N; repeatable")),
        TUTTI_OPTIONS("train", &choices->train, "[NAME=]ID,…",
                      N_("The learners to train, or “suggested”")),
        TUTTI_OPTION("search", &choices->search, "quick|thorough", N_("Find the best ensemble")),
        TUTTI_OPTIONS("tune", &choices->tune, "NAME,…",
                      N_("Add a tuned twin of each of these trained models")),
        TUTTI_OPTIONS("set", &choices->set, "NAME.PARAM=VALUE", N_("Set a learner’s parameter")),
        TUTTI_SWITCH("log-target", &choices->log_target,
                     N_("Train on the target’s logarithm; score and predict in its own units")),
        TUTTI_OPTIONS("drop-feature", &choices->drop_features, "COLUMN,…",
                      N_("Do not learn from these columns")),
        TUTTI_OPTIONS("use-feature", &choices->use_features, "COLUMN,…",
                      N_("Learn from these columns even if they look like ids")),
        TUTTI_OPTION("folds", &choices->folds, "N",
                     N_("Cross-validate in so many folds; 5 if omitted")),
        TUTTI_OPTION("validation", &choices->validation, "auto|shuffled",
                     N_("Follow the data’s dates or groups, as by default, or shuffle the rows")),
        TUTTI_OPTION("group-by", &choices->group_by, "COLUMN",
                     N_("Keep rows that share this value in one fold")),
        TUTTI_OPTION("order-by", &choices->order_by, "COLUMN|row",
                     N_("Learn only from rows that come earlier")),
        TUTTI_OPTION("horizon", &choices->horizon, "N",
                     N_("Forecast so many steps ahead, with earlier targets as features")),
        TUTTI_OPTION("test", &self.test, "FILE",
                     N_("Train once on the dataset and score on this file")),
        TUTTI_OPTION("seed", &choices->seed, "N", N_("The seed of all that is random")),
        TUTTI_OPTION("threads", &self.threads, "N",
                     N_("How many threads to use; all cores if omitted")),
        TUTTI_OPTION("metric", &choices->metric, "NAME",
                     N_("What ranks members, fits the blend and decides the verdict")),
        TUTTI_OPTION("cost-miss", &choices->deciding.cost_miss, "X",
                     N_("Two classes: what it costs to miss a row of the positive one")),
        TUTTI_OPTION("cost-false-alarm", &choices->deciding.cost_false_alarm, "Y",
                     N_("What a false alarm costs; answers then follow the least cost")),
        TUTTI_OPTION("threshold", &choices->deciding.threshold, "P",
                     N_("Answer with the positive class from this probability up")),
        TUTTI_OPTION("act-on", &choices->deciding.act_on, "N",
                     N_("Answer with the positive class for at most so many rows")),
        TUTTI_OPTIONS("calibrate", &choices->deciding.calibrate, "NAME,…",
                      N_("Calibrate these members’ probabilities")),
        TUTTI_OPTIONS("weights", &choices->weights, "W,W…",
                      N_("Add the manual combiner: imported members first, then trained")),
        TUTTI_OPTIONS("leave-out", &choices->leave_out, "NAME,…",
                      N_("Score these members but keep them out of the vote")),
        TUTTI_OPTIONS("bias-variance", &choices->bias_variance, "[NAME=]ID,…",
                      N_("Measure bias and variance, for these learners too")),
        TUTTI_SWITCH("json", &self.json, N_("Write JSON instead of a table")),
        TUTTI_OPTION("ballot", &self.ballot, "N",
                     N_("Show how each rule decides this row, counted from 1")),
        TUTTI_OPTION("save", &files->save, "FILE", N_("Write the project")),
        TUTTI_OPTION("scores", &files->scores, "FILE", N_("Write the scores as CSV or xlsx")),
        TUTTI_OPTIONS("include", &files->include, "WHAT,…",
                      N_("Add inputs, truth or error to --predictions")),
        TUTTI_OPTION("predictions", &files->predictions, "FILE",
                     N_("Write every row’s predictions as CSV or xlsx")),
        TUTTI_OPTION("disagreements", &files->disagreements, "FILE",
                     N_("Write the rows on which the rules disagree as CSV or xlsx")),
        TUTTI_OPTION("steps", &files->steps, "FILE",
                     N_("Write an ensemble’s figures by round or member as CSV or xlsx")),
        TUTTI_OPTION("row-weights", &files->row_weights, "FILE",
                     N_("Write AdaBoost’s row weights at a round as CSV or xlsx")),
        TUTTI_OPTION("report", &files->report, "FILE", N_("Write a report, as PDF or HTML")),
        TUTTI_OPTION("sections", &files->section_list, "ID,…",
                     N_("The report’s sections after its first page: ids, all or none")),
        TUTTI_OPTIONS("chart", &files->charts, "KIND=FILE",
                      N_("Write a chart as PNG, SVG or PDF; repeatable")),
        TUTTI_OPTION("size", &files->size, "WxH", N_("The size of charts in pixels")),
        TUTTI_OPTION("dpi", &files->dpi, "N",
                     N_("The resolution of charts, which sets the size of their text")),
        TUTTI_SWITCH("dark", &files->dark, N_("Draw charts on a dark background")),
        TUTTI_OPTION("member", &files->shown.member, "NAME|all",
                     N_("The model that the baseline charts show")),
        TUTTI_OPTION("column", &files->shown.column, "COLUMN",
                     N_("The column whose distribution is shown")),
        TUTTI_OPTION("row", &files->shown.row, "N", N_("The row that charts mark, counted from 1")),
        TUTTI_OPTION("constant", &files->shown.constant, "C",
                     N_("The constant that the MSE curve marks")),
        TUTTI_OPTION("ensemble", &files->shown.ensemble, "NAME",
                     N_("The boosted or bagged member that is shown")),
        TUTTI_OPTION("round", &files->shown.round, "N", N_("The round of boosting that is shown")),
        TUTTI_OPTION("features", &files->shown.features, "X,Y",
                     N_("The features that the decision regions plot")),
        TUTTI_OPTION("tree", &files->shown.tree, "N", N_("Which of the model’s trees is drawn")),
        TUTTI_OPTION("levels", &files->shown.levels, "N",
                     N_("How many levels of the tree are drawn")),
        TUTTI_OPTION("setting", &files->shown.setting, "ID",
                     N_("The setting that the overfitting chart varies")),
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = tutti_options_new(
        "[FILE…]", N_("Score models against the baseline, and combine them"), self.reading);
    g_autofree char *lists = tutti_help_dup_lists();
    gboolean done;

    self.reading->models = g_ptr_array_new_with_free_func(g_free);
    g_option_context_set_description(context, lists);
    tutti_reading_add_options(context, TRUE);
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    done = g_option_context_parse(context, &argc, &argv, error) && compare(&self, error);
    tutti_options_free_values(entries);
    return done;
}
