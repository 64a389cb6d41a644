/* Changes to the open analysis that need a file or a dialog: outputs, test files and training. */
#include "app/dialogs/mapping/mapping-dialog.h"
#include "app/dialogs/model-dialog.h"
#include "app/dialogs/train/train-dialog.h"
#include "app/widgets/feedback.h"
#include "app/widgets/file-dialog.h"
#include "app/window/window-private.h"
#include "engine/analysis/edits.h"
#include "engine/analysis/placement.h"
#include "engine/base/error.h"
#include "engine/learners/presets.h"

#include <glib/gi18n-lib.h>

static TuttiAnalysis *
analysis_of(gpointer self)
{
    return tutti_session_get_analysis(TUTTI_WINDOW(self)->session);
}

static TuttiSettings *
edit(gpointer self)
{
    return tutti_session_edit(TUTTI_WINDOW(self)->session);
}

static void
submit(gpointer self, TuttiSettings *settings)
{
    tutti_session_submit(TUTTI_WINDOW(self)->session, settings);
}

/* The Data panel would not show that anything came of adding the first models. */
static void
submit_models(gpointer self, TuttiSettings *settings)
{
    const TuttiView *view = tutti_session_get_view(TUTTI_WINDOW(self)->session);

    submit(self, settings);
    if (analysis_of(self)->members->len == 0 && g_strcmp0(view->panel, "data") == 0)
        tutti_session_choose_panel(TUTTI_WINDOW(self)->session, "baseline");
}

void
tutti_window_add_outputs(GtkWindow *window, const GPtrArray *tables, const TuttiSettings *sorted)
{
    g_autoptr(GPtrArray) outputs = tutti_outputs_list_new(tables);
    TuttiSettings *settings = edit(window);

    tutti_edit_place_files(settings, NULL, outputs);
    for (guint i = 0; i < sorted->model_files->len; i++)
        tutti_edit_add_model_file(settings, sorted->model_files->pdata[i]);
    submit_models(window, settings);
}

static void
use_as_dataset(GtkWindow *window, const GPtrArray *tables, const TuttiSettings *sorted)
{
    TuttiSettings *settings = edit(window);

    tutti_edit_data(settings, tables->pdata[0]);
    submit(window, settings);
}

static void
use_as_test_file(GtkWindow *window, const GPtrArray *tables, const TuttiSettings *sorted)
{
    TuttiSettings *settings = edit(window);

    tutti_edit_validation(settings, TUTTI_VALIDATION_AUTO, NULL);
    tutti_edit_test(settings, tables->pdata[0]);
    submit(window, settings);
}

static void
use_again(GtkWindow *window, const GPtrArray *tables, const TuttiSettings *sorted)
{
    TuttiSettings *settings = edit(window);

    tutti_edit_replace_sheet(settings, tutti_loader_get_earlier_sheet(TUTTI_WINDOW(window)->loader),
                             tables->pdata[0]);
    submit(window, settings);
}

static void
read_outputs(GtkWidget *self, const char *const *paths)
{
    tutti_loader_read_any(TUTTI_WINDOW(self)->loader, paths, tutti_window_add_outputs);
}

static void
read_dataset(GtkWidget *self, const char *const *paths)
{
    tutti_loader_read(TUTTI_WINDOW(self)->loader, paths, use_as_dataset);
}

static void
read_test_file(GtkWidget *self, const char *const *paths)
{
    tutti_loader_read_second(TUTTI_WINDOW(self)->loader, paths, use_as_test_file);
}

static void
add_outputs(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    tutti_choose_to_open(self, _("Add Model Outputs"), TUTTI_CHOOSE_TABLES, read_outputs);
}

static void
add_dataset(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    tutti_choose_to_open(self, _("Add a Dataset"), TUTTI_CHOOSE_TABLE, read_dataset);
}

static void
choose_test_file(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    tutti_choose_to_open(self, _("Choose a Test File"), TUTTI_CHOOSE_TABLE, read_test_file);
}

static void
reimport_dataset(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    tutti_loader_read_again(TUTTI_WINDOW(self)->loader, analysis_of(self)->settings->data,
                            use_again);
}

static void
reimport_test_file(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    tutti_loader_read_again(TUTTI_WINDOW(self)->loader, analysis_of(self)->settings->test,
                            use_again);
}

static void
reimport_outputs(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const GPtrArray *outputs = analysis_of(self)->settings->outputs;
    guint file = g_variant_get_uint32(parameter);

    if (file < outputs->len)
        tutti_loader_read_again(TUTTI_WINDOW(self)->loader,
                                ((TuttiOutputs *)outputs->pdata[file])->table, use_again);
}

static void
submit_mapped(TuttiWindow *self, TuttiSettings *settings)
{
    if (self->unmapped_is_edit)
        submit_models(self, settings);
    else
        tutti_session_replace(self->session, settings, &TUTTI_VIEW_INIT);
}

static void
on_model_mapped(GtkWindow *window, const TuttiModelFile *answer)
{
    TuttiSettings *settings = g_steal_pointer(&TUTTI_WINDOW(window)->unmapped);

    if (settings == NULL)
        return;
    tutti_edit_model_choices(settings, answer);
    submit_mapped(TUTTI_WINDOW(window), settings);
}

static void
on_mapped(TuttiTable *table, GHashTable *roles, const char *target, gpointer data)
{
    TuttiWindow *self = data;
    TuttiSettings *settings = g_steal_pointer(&self->unmapped);

    if (settings == NULL)
        return;
    tutti_edit_set_roles(settings, table, roles);
    if (target != NULL)
        tutti_edit_target(settings, target, settings->task, NULL);
    submit_mapped(self, settings);
}

static void
hold_for_mapping(TuttiWindow *self, const TuttiSettings *settings, gboolean is_edit)
{
    tutti_free_later(self->unmapped, (GDestroyNotify)tutti_settings_free);
    self->unmapped = tutti_settings_copy(settings);
    self->unmapped_is_edit = is_edit;
}

static void
map_outputs(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    TuttiWindow *self = data;
    const TuttiAnalysis *analysis = analysis_of(self);
    guint file = g_variant_get_uint32(parameter);

    if (file >= analysis->settings->outputs->len)
        return;
    hold_for_mapping(self, tutti_session_get_settings(self->session), TRUE);
    tutti_mapping_dialog_present(GTK_WINDOW(self), analysis->settings->outputs->pdata[file],
                                 analysis->join->roles->pdata[file], NULL, FALSE, on_mapped, self);
}

/* The parameter is the member's name, and a TuttiModelTopic. */
static void
map_model(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    TuttiWindow *self = data;
    const TuttiTrained *trained;
    const char *name;
    guint topic;

    g_variant_get(parameter, "(&su)", &name, &topic);
    trained = tutti_analysis_find_trained(analysis_of(self), name);
    if (trained == NULL || trained->file == NULL)
        return;
    hold_for_mapping(self, tutti_session_get_settings(self->session), TRUE);
    tutti_model_dialog_present(
        GTK_WINDOW(self), topic,
        &(TuttiModelQuestion){trained->file, topic == TUTTI_ASK_CLASSES
                                                 ? trained->plan->schema->class_names
                                                 : trained->plan->schema->columns},
        NULL, on_model_mapped);
}

static void
on_failed(TuttiWindow *self, const GError *error, const TuttiSettings *settings, gboolean was_edit)
{
    int file = g_error_matches(error, TUTTI_ERROR, TUTTI_ERROR_MAPPING) ||
                       error->domain == TUTTI_QUESTION_ERROR
                   ? tutti_join_find_fault(settings->outputs, error)
                   : -1;

    if (error->domain == TUTTI_MODEL_QUESTION_ERROR) {
        hold_for_mapping(self, settings, was_edit);
        tutti_model_dialog_present(GTK_WINDOW(self), error->code,
                                   tutti_error_get_model_question(error), error->message,
                                   on_model_mapped);
        return;
    }
    if (file < 0) {
        tutti_show_error(GTK_WIDGET(self),
                         was_edit ? _("Could Not Make That Change") : _("Could Not Open the Files"),
                         error);
        return;
    }
    hold_for_mapping(self, settings, was_edit);
    tutti_mapping_dialog_present(GTK_WINDOW(self), settings->outputs->pdata[file], NULL, error,
                                 settings->data == NULL && settings->outputs->len == 1, on_mapped,
                                 self);
}

static void
on_recipes_chosen(GPtrArray *recipes, gpointer self)
{
    TuttiSettings *settings = edit(self);

    tutti_edit_set_recipes(settings, recipes);
    submit_models(self, settings);
}

static void
choose_learners(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const TuttiAnalysis *analysis = analysis_of(self);
    const GPtrArray *chosen = tutti_session_get_settings(TUTTI_WINDOW(self)->session)->recipes;
    g_autoptr(GPtrArray) suggested =
        tutti_preset_list_recipes(TUTTI_PRESET_SUGGESTED, analysis->plan->train);

    tutti_train_dialog_present(self, analysis->join->target->task,
                               chosen->len > 0 ? chosen : suggested, on_recipes_chosen, self);
}

/* Once the suggested models are all there, the button leads on to the dialog. */
static void
train(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autoptr(GPtrArray) suggested =
        tutti_preset_list_recipes(TUTTI_PRESET_SUGGESTED, analysis_of(self)->plan->train);
    g_autoptr(TuttiSettings) settings = edit(self);
    guint n_before = settings->recipes->len;

    for (guint i = 0; i < suggested->len; i++)
        tutti_edit_add_recipe(settings, suggested->pdata[i]);
    if (settings->recipes->len > n_before)
        submit_models(self, g_steal_pointer(&settings));
    else
        choose_learners(action, parameter, self);
}

/* The Voting panel ranks the members and their combinations as they arrive. */
static void
search(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gboolean thorough = g_str_equal(g_variant_get_string(parameter, NULL), "thorough");
    g_autoptr(GPtrArray) portfolio = tutti_preset_list_recipes(
        thorough ? TUTTI_PRESET_THOROUGH : TUTTI_PRESET_QUICK, analysis_of(self)->plan->train);
    TuttiSettings *settings = edit(self);

    tutti_edit_put_recipes(settings, portfolio);
    submit(self, settings);
    tutti_session_choose_panel(TUTTI_WINDOW(self)->session, "voting");
}

static void
train_learner(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const TuttiLearner *learner = tutti_learner_find(g_variant_get_string(parameter, NULL), NULL);

    g_return_if_fail(learner != NULL);

    g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(learner, NULL);
    TuttiSettings *settings = edit(self);

    tutti_edit_add_recipe(settings, recipe);
    submit(self, settings);
}

static void
apply(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    tutti_session_choose_panel(TUTTI_WINDOW(self)->session, "predict/rows");
}

void
tutti_window_init_models(TuttiWindow *self)
{
    static const GActionEntry actions[] = {
        {"add-outputs", add_outputs},
        {"add-dataset", add_dataset},
        {"choose-test-file", choose_test_file},
        {"reimport-dataset", reimport_dataset},
        {"reimport-test-file", reimport_test_file},
        {"reimport-outputs", reimport_outputs, "u"},
        {"map-outputs", map_outputs, "u"},
        {"map-model", map_model, "(su)"},
        {"train", train},
        {"search", search, "s"},
        {"train-learner", train_learner, "s"},
        {"choose-learners", choose_learners},
        {"apply", apply},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_swapped(self->session, "failed", G_CALLBACK(on_failed), self);
}
