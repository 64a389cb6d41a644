/* Plays one scenario in the real window and prints a line for each reading. window.py runs it.
 *
 * Usage: window-driver wall|cpu SCENARIO FILE… */
#include "app/application.h"
#include "app/widgets/table-view.h"
#include "app/window/window-private.h"
#include "engine/analysis/changes/change.h"
#include "engine/base/i18n.h"
#include "meter.h"
#include "user.h"

#include <glib/gstdio.h>
#include <stdio.h>

/* Longer than a chart that is out of sight waits before it is built. */
#define STEP_QUIET_MS 400
#define FRAME_QUIET_MS 50
#define N_MOVES 8

static TuttiWindow *window;
static char **inputs;

static void
print(const char *table, const char *name, Reading reading)
{
    printf("%s\t%s\t%f\t%f\t%f\t%f\t%f\t%f\t%u\n", table, name, reading.shown, reading.stopped,
           reading.done, reading.longest_turn, reading.busy, reading.rendering, reading.n_frames);
}

static Reading
finish_step(const char *name)
{
    Reading reading = meter_finish(STEP_QUIET_MS);

    if (name != NULL)
        print("step", name, reading);
    return reading;
}

static void
finish_change(const char *name)
{
    if (isnan(finish_step(name).shown))
        g_error("“%s” gave no new analysis", name != NULL ? name : "Opening");
}

static void
activate(const char *action, const char *target)
{
    meter_start();
    gtk_widget_activate_action(GTK_WIDGET(window), action, target != NULL ? "s" : NULL, target);
}

static void
open_paths(char **paths)
{
    g_autoptr(GListStore) files = g_list_store_new(G_TYPE_FILE);

    for (; *paths != NULL; paths++) {
        g_autoptr(GFile) file = g_file_new_for_path(*paths);

        g_list_store_append(files, file);
    }
    meter_start();
    tutti_window_open_files(window, G_LIST_MODEL(files));
}

static void
show_panel(const char *id)
{
    g_autofree char *name = g_strdup_printf("Show the %s panel", id);

    activate("win.show-panel", id);
    finish_step(name);
}

static void
time_writing(const char *step, gpointer widget, const char *action, const char *name)
{
    user_save(widget, action, name);
    finish_step(step);
    if (!g_file_test(name, G_FILE_TEST_EXISTS))
        g_error("%s was not written", name);
}

static void
save_and_reopen(void)
{
    time_writing("Save the project", window, "win.save-as", "saved.tutti");
    open_paths((char *[]){"saved.tutti", NULL});
    finish_change("Open the project");
}

static void
choose_metric(void)
{
    TuttiTask task = tutti_session_get_analysis(window->session)->join->target->task;
    TuttiSettings *settings = tutti_session_edit(window->session);

    settings->metric = g_strdup(task == TUTTI_TASK_REGRESSION ? "mae" : "auc");
    meter_start();
    tutti_session_submit(window->session, settings);
}

static void
measure_bias_variance(void)
{
    TuttiSettings *settings = tutti_session_edit(window->session);

    settings->with_bias_variance = TRUE;
    meter_start();
    tutti_session_submit(window->session, settings);
}

static void
compare(void)
{
    open_paths(inputs);
    finish_change("Open and join");
    show_panel("voting/ballot");
    for (guint i = 1; i <= 5; i++) {
        meter_start();
        gtk_range_set_value(user_find(user_find(window, "TuttiWeightRow"), "GtkScale"), i * 0.15);
        finish_change("Move a weight slider");
    }
    meter_start();
    gtk_check_button_set_active(user_find(user_find(window, "TuttiMemberRow"), "GtkCheckButton"),
                                FALSE);
    finish_change("Untick a member");
    choose_metric();
    finish_change("Verdict on another metric");

    show_panel("data");
    show_panel("baseline");
    time_writing("Export a PNG", user_find(window, "TuttiChartView"), "chart.export", "chart.png");
    time_writing("Export predictions", window, "win.export-predictions(false)", "predictions.csv");
    show_panel("voting/verdict");
    save_and_reopen();
}

static void
train(void)
{
    Reading training;

    open_paths(inputs);
    finish_change("Open");
    activate("win.train", NULL);
    training = finish_step("Train the suggested models");
    training.shown = training.done = training.scored;
    print("step", "The first score of those", training);
    show_panel("voting");
    show_panel("boosting");
    show_panel("bagging");
    measure_bias_variance();
    finish_change("Bias and variance");
    show_panel("data");
    save_and_reopen();
}

static void
keep_rows(const char *name, const char *text)
{
    TuttiSettings *settings = tutti_session_edit(window->session);
    g_auto(TuttiFilter) condition = {NULL};

    tutti_filter_parse(&condition, text, tutti_settings_get_rows(settings, FALSE), NULL, NULL);
    tutti_edit_condition(settings, &condition);
    meter_start();
    tutti_session_submit(window->session, settings);
    finish_change(name);
}

static void
sort_rows(const char *name, int column)
{
    for (guint i = 0; i < 3; i++) {
        meter_start();
        tutti_table_view_sort(user_find(window, "TuttiTableView"), column, i % 2 == 0);
        finish_step(name);
    }
}

static void
filter_and_undo(const char *filtering, const char *undoing)
{
    static const char *const conditions[] = {"target > -2", "target < 2", "target > -1"};

    for (guint i = 0; i < G_N_ELEMENTS(conditions); i++) {
        keep_rows(filtering, conditions[i]);
        activate("win.undo", NULL);
        finish_change(undoing);
    }
}

/* With a model, the table starts with the number, any id, the target, the prediction and error. */
static void
rows(void)
{
    open_paths(inputs);
    finish_change(NULL);
    activate("win.show-panel", "data");
    finish_step(NULL);
    meter_watch_table(user_find(window, "TuttiTableView"));
    filter_and_undo("Filter the rows", "Undo the filter");
    sort_rows("Sort by a column", 2);
    if (tutti_session_get_analysis(window->session)->plan != NULL) {
        activate("win.train-learner", "linear");
        finish_change(NULL);
        filter_and_undo("Filter, and train linear again", "Undo that");
    }
    sort_rows("Sort by error", tutti_session_get_analysis(window->session)->plan != NULL ? 3 : 4);
}

/* Opens the panel afresh on each model, and then moves a value. */
static void
explain(void)
{
    const TuttiComparison *comparison;

    open_paths(inputs);
    finish_change(NULL);
    activate("win.train", NULL);
    finish_change(NULL);
    comparison = tutti_session_get_analysis(window->session)->comparison;
    for (guint i = 0; i < comparison->entries->len; i++) {
        const TuttiMember *member = ((TuttiEntry *)comparison->entries->pdata[i])->member;
        g_autofree char *name = g_strdup_printf("Explain a row of %s", member->name);

        if (member->source == TUTTI_SOURCE_BASELINE)
            continue;
        meter_start();
        tutti_session_choose_member(window->session, member->name);
        finish_step(NULL);
        activate("win.show-panel", "explain/row");
        finish_step(name);
    }
    show_panel("explain/what-if");
    for (guint i = 1; i <= N_MOVES; i++) {
        meter_start();
        gtk_range_set_value(user_find(user_find(window, "TuttiWhatIfField"), "GtkScale"), 4.0 * i);
        finish_step("Move a what-if slider");
    }
    show_panel("explain/matters");
}

static void
finish_frame(const char *gesture, const char *chart)
{
    g_autofree char *name = g_strdup_printf("%s: %s", chart, gesture);

    meter_start();
    print("frame", name, meter_finish(FRAME_QUIET_MS));
}

static void
pause_briefly(void)
{
    meter_start();
    meter_finish(STEP_QUIET_MS);
}

static void
explore(const char *kind, const char *name)
{
    GtkWidget *card = user_find_chart(window, kind);

    if (card == NULL)
        return;
    pause_briefly();
    for (guint i = 0; i < N_MOVES; i++) {
        user_point_at(card, 0.3 + 0.005 * i, 0.55);
        finish_frame("hover", name);
    }
    for (guint i = 0; i < N_MOVES; i++) {
        user_xdotool("keydown ctrl click %d keyup ctrl", i % 4 == 3 ? 5 : 4);
        finish_frame("zoom", name);
    }
    user_xdotool("mousedown 1");
    pause_briefly();
    for (guint i = 0; i < N_MOVES; i++) {
        user_xdotool("mousemove_relative 9 5");
        finish_frame("pan", name);
    }
    user_xdotool("mouseup 1");
    pause_briefly();
}

static void
frames(void)
{
    open_paths(inputs);
    finish_change(NULL);
    activate("win.show-panel", "baseline");
    finish_step(NULL);
    explore("baseline", "Against the baseline");
    explore("by-row", "By row");
    explore("residuals", "Residuals");
    explore("roc", "ROC");

    TuttiView view = *tutti_session_get_view(window->session);

    view.all_members = TRUE;
    tutti_session_set_view(window->session, &view);
    pause_briefly();
    explore("baseline", "All side by side");
}

/* Cancels ever later, so as to meet each stage, until the work is over first. */
static void
cancel(const char *name, void (*begin)(void))
{
    for (guint delay = 20; delay < 4000; delay *= 2) {
        begin();
        meter_wait(delay);
        if (!tutti_activity_is_running(window->activity, NULL) &&
            !tutti_session_is_busy(window->session))
            break;
        activate("win.cancel", NULL);
        print("cancel", name, meter_finish(FRAME_QUIET_MS));
    }
    finish_step(NULL);
}

static void
begin_loading(void)
{
    open_paths(inputs);
}

static void
begin_exporting(void)
{
    g_remove("cancelled.csv");
    user_save(window, "win.export-predictions(false)", "cancelled.csv");
}

static void
begin_saving(void)
{
    g_remove("cancelled.tutti");
    user_save(window, "win.save-as", "cancelled.tutti");
}

static void
begin_training(void)
{
    TuttiSettings *settings = tutti_session_edit(window->session);

    g_ptr_array_set_size(settings->recipes, 0);
    tutti_session_submit(window->session, settings);
    finish_step(NULL);
    activate("win.train", NULL);
}

static void
ensure_open(void)
{
    if (tutti_session_get_analysis(window->session) != NULL)
        return;
    open_paths(inputs);
    finish_change(NULL);
}

static void
cancel_files(void)
{
    cancel("Opening", begin_loading);
    ensure_open();
    cancel("Exporting predictions", begin_exporting);
    cancel("Saving", begin_saving);
}

static void
cancel_training(void)
{
    ensure_open();
    cancel("Bias and variance", measure_bias_variance);
    cancel("Training", begin_training);
}

static const struct {
    const char *name;
    void (*play)(void);
} scenarios[] = {
    {"compare", compare},
    {"train", train},
    {"rows", rows},
    {"explain", explain},
    {"frames", frames},
    {"cancel-files", cancel_files},
    {"cancel-training", cancel_training},
};

int
main(int argc, char **argv)
{
    guint i = 0;

    while (argc > 3 && i < G_N_ELEMENTS(scenarios) && !g_str_equal(scenarios[i].name, argv[2]))
        i++;
    if (argc <= 3 || i == G_N_ELEMENTS(scenarios)) {
        g_printerr("Usage: window-driver wall|cpu SCENARIO FILE…\n");
        return 2;
    }
    inputs = argv + 3;
    tutti_i18n_init();

    GApplication *application = G_APPLICATION(tutti_application_new());

    g_application_register(application, NULL, NULL);
    g_application_activate(application);
    window = TUTTI_WINDOW(gtk_application_get_active_window(GTK_APPLICATION(application)));
    meter_attach(GTK_WINDOW(window), window->session, g_str_equal(argv[1], "cpu"));
    pause_briefly();
    scenarios[i].play();
    return 0;
}
