#include "app/core/preferences.h"
#include "app/core/ui.h"
#include "app/dialogs/target-dialog.h"
#include "app/widgets/amend.h"
#include "app/widgets/feedback.h"
#include "app/widgets/saving.h"
#include "app/window/welcome.h"
#include "app/window/window-private.h"
#include "engine/analysis/failures.h"
#include "present/notes.h"

#include <glib/gi18n-lib.h>

#define PREPARE_AFTER_MS 200

G_DEFINE_FINAL_TYPE(TuttiWindow, tutti_window, ADW_TYPE_APPLICATION_WINDOW)

static void
enable(TuttiWindow *self, const char *names, gboolean enabled)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);

    for (char **name = list; *name != NULL; name++)
        g_simple_action_set_enabled(
            G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), *name)), enabled);
}

gboolean
tutti_window_shows_lessons(TuttiWindow *self)
{
    return TUTTI_IS_LESSONS(gtk_stack_get_visible_child(self->pages));
}

static void
update_actions(TuttiWindow *self)
{
    const TuttiAnalysis *analysis = tutti_session_get_analysis(self->session);
    gboolean in_lessons = tutti_window_shows_lessons(self);
    gboolean open = analysis != NULL && !in_lessons;
    gboolean has_members = open && analysis->members->len > 0;

    enable(self, "save save-as", analysis != NULL);
    enable(self, "export-chart", open || in_lessons);
    enable(self, "export-report add-outputs add-dataset", open);
    enable(self, "show-panel show-sidebar show-terms reload", open);
    enable(self, "train search train-learner choose-learners choose-test-file",
           open && analysis->plan != NULL);
    enable(self, "reimport-dataset", open && analysis->settings->data != NULL);
    enable(self, "reimport-test-file", open && analysis->settings->test != NULL);
    enable(self, "apply export-predictions", has_members);
    enable(self, "export-disagreements", open && analysis->comparison->combined->len > 0);
    enable(self, "export-scores", has_members && analysis->comparison->baseline != NULL);
}

static void
update_title(TuttiWindow *self)
{
    if (self->workspace == NULL)
        return;

    g_autofree char *name = tutti_session_dup_name(self->session);
    g_autofree char *title =
        g_strconcat(tutti_session_is_dirty(self->session) ? "• " : "", name, NULL);

    if (g_strcmp0(title, gtk_window_get_title(GTK_WINDOW(self))) != 0)
        gtk_window_set_title(GTK_WINDOW(self), title);
    tutti_workspace_set_title(self->workspace, title);
}

/* In a moment of its own, so that it delays neither the launch nor the first result. */
static void
prepare_workspace(gpointer data)
{
    TuttiWindow *self = data;

    g_clear_handle_id(&self->preparing_id, g_source_remove);
    if (self->prepared == NULL)
        self->prepared = g_object_ref_sink(tutti_workspace_new(self->main_menu));
}

static void
show_page(TuttiWindow *self, gpointer page)
{
    gtk_stack_set_visible_child(self->pages, page);
    update_actions(self);
}

static void
on_analysis_changed(TuttiWindow *self)
{
    update_actions(self);
    if (self->workspace != NULL) {
        if (tutti_session_get_document(self->session) != self->shown_document)
            show_page(self, self->workspace);
        return;
    }
    prepare_workspace(self);
    self->workspace = self->prepared;
    tutti_workspace_set_session(self->workspace, self->session);
    gtk_stack_add_child(self->pages, GTK_WIDGET(self->workspace));
    g_clear_object(&self->prepared);
    show_page(self, self->workspace);
    gtk_stack_remove(self->pages, g_steal_pointer(&self->welcome));
}

static void
open_lesson(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    TuttiWindow *self = data;

    if (self->lessons == NULL) {
        self->lessons = tutti_lessons_new(self->main_menu);
        gtk_stack_add_child(self->pages, GTK_WIDGET(self->lessons));
    }
    /* Else the stack would give the focus back to an item of the closed menu, where no key arrives.
     */
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    tutti_lessons_show(self->lessons, g_variant_get_string(parameter, NULL));
    show_page(self, self->lessons);
    gtk_widget_child_focus(GTK_WIDGET(self->lessons), GTK_DIR_TAB_FORWARD);
}

static void
leave_lessons(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    TuttiWindow *self = data;

    show_page(self, self->workspace != NULL ? GTK_WIDGET(self->workspace) : self->welcome);
}

static void
ask_about_target(TuttiWindow *self)
{
    guint document = tutti_session_get_document(self->session);

    if (document != self->shown_document &&
        tutti_session_get_analysis(self->session)->training_join->is_unsure)
        tutti_target_dialog_present(GTK_WINDOW(self), self->session);
    self->shown_document = document;
}

static void
tell_of_failures(TuttiWindow *self)
{
    g_autoptr(GPtrArray) failures =
        tutti_analysis_dup_failures(tutti_session_get_analysis(self->session));
    g_autofree char *text = tutti_notes_join(failures, "\n\n");

    if (failures->len > 0)
        tutti_show_message(GTK_WIDGET(self), _("Not Every Model Could Be Trained"), text);
}

static void
show_panel(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    tutti_session_choose_panel(TUTTI_WINDOW(data)->session, g_variant_get_string(parameter, NULL));
}

static void
show_sidebar(GSimpleAction *action, GVariant *state, gpointer data)
{
    g_simple_action_set_state(action, state);
    tutti_workspace_show_sidebar(TUTTI_WINDOW(data)->workspace, g_variant_get_boolean(state));
}

static void
show_terms(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    tutti_workspace_show_terms(TUTTI_WINDOW(data)->workspace);
}

static void
cancel(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    tutti_activity_cancel(TUTTI_WINDOW(data)->activity);
}

static void
on_recent_changed(TuttiWindow *self)
{
    tutti_recent_fill_menu(self->recent_menu);
}

static void
remember_size(GtkWindow *window)
{
    GSettings *preferences = tutti_preferences();
    int width, height;

    gtk_window_get_default_size(window, &width, &height);
    g_settings_set_int(preferences, "window-width", width);
    g_settings_set_int(preferences, "window-height", height);
    g_settings_set_boolean(preferences, "window-maximized", gtk_window_is_maximized(window));
}

static void
close_for_good(TuttiWindow *self)
{
    remember_size(GTK_WINDOW(self));
    gtk_window_destroy(GTK_WINDOW(self));
}

/* A file that is being written is finished first; its progress and Cancel stay on screen. */
static gboolean
tutti_window_close_request(GtkWindow *window)
{
    if (!tutti_saving_puts_off_closing(window))
        tutti_window_guard_unsaved(TUTTI_WINDOW(window), close_for_good);
    return TRUE;
}

/* Dialogs may keep a closed window alive, and nothing must be delivered to it. */
static void
tutti_window_unrealize(GtkWidget *widget)
{
    TuttiWindow *self = TUTTI_WINDOW(widget);

    g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_pointer(&self->watch, tutti_watch_free);
    g_clear_pointer(&self->autosave, tutti_autosave_free);
    g_clear_pointer(&self->abandoned, g_ptr_array_unref);
    tutti_activity_stop(self->activity, NULL);
    tutti_session_cancel(self->session);
    g_clear_handle_id(&self->preparing_id, g_source_remove);
    g_clear_object(&self->prepared);
    GTK_WIDGET_CLASS(tutti_window_parent_class)->unrealize(widget);
}

static void
tutti_window_finalize(GObject *object)
{
    TuttiWindow *self = TUTTI_WINDOW(object);

    g_object_unref(self->session);
    tutti_loader_free(self->loader);
    tutti_free_later(self->incoming, tutti_incoming_free);
    tutti_free_later(self->unmapped, (GDestroyNotify)tutti_settings_free);
    G_OBJECT_CLASS(tutti_window_parent_class)->finalize(object);
}

static void
tutti_window_class_init(TuttiWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_window_finalize;
    widget_class->unrealize = tutti_window_unrealize;
    GTK_WINDOW_CLASS(klass)->close_request = tutti_window_close_request;

    g_type_ensure(TUTTI_TYPE_ACTIVITY);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("window.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, TuttiWindow, activity);
    gtk_widget_class_bind_template_child(widget_class, TuttiWindow, main_menu);
    gtk_widget_class_bind_template_child(widget_class, TuttiWindow, recent_menu);
    gtk_widget_class_bind_template_child(widget_class, TuttiWindow, examples_menu);
    gtk_widget_class_bind_template_child(widget_class, TuttiWindow, lessons_menu);
    gtk_widget_class_bind_template_child(widget_class, TuttiWindow, undo_menu);

    /* Unlike the application's shortcuts, these come after those of a text entry. */
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo",
                                        NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                        "win.redo", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_y, GDK_CONTROL_MASK, "win.redo",
                                        NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_v, GDK_CONTROL_MASK, "win.paste",
                                        NULL);
}

static void
init_actions(TuttiWindow *self)
{
    static const GActionEntry actions[] = {
        {"show-panel", show_panel, "s"},  {"show-sidebar", NULL, NULL, "true", show_sidebar},
        {"show-terms", show_terms},       {"open-lesson", open_lesson, "s"},
        {"leave-lessons", leave_lessons}, {"cancel", cancel},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    tutti_window_init_opening(self);
    tutti_window_init_models(self);
    tutti_window_init_saving(self);
    tutti_window_init_undo(self);
    tutti_window_init_reloading(self);
    update_actions(self);
}

static void
tutti_window_init(TuttiWindow *self)
{
    GSettings *preferences = tutti_preferences();

    tutti_widget_init_template(self);
    self->session = tutti_session_new();
    self->loader = tutti_loader_new(GTK_WINDOW(self), self->activity);
    tutti_activity_follow(self->activity, self->session);
    g_signal_connect_swapped(self->session, "analysis-changed", G_CALLBACK(on_analysis_changed),
                             self);
    g_signal_connect_swapped(self->session, "analysis-changed", G_CALLBACK(ask_about_target), self);
    g_signal_connect_swapped(self->session, "computed", G_CALLBACK(tell_of_failures), self);
    g_signal_connect_swapped(self->session, "state-changed", G_CALLBACK(update_title), self);
    init_actions(self);
    tutti_window_init_recovery(self);

    g_signal_connect_object(preferences, "changed::recent-files", G_CALLBACK(on_recent_changed),
                            self, G_CONNECT_SWAPPED);
    on_recent_changed(self);
    tutti_examples_fill_menu(self->examples_menu);
    tutti_lessons_fill_menu(self->lessons_menu);
    self->welcome = tutti_welcome_new(self->main_menu);
    gtk_stack_add_child(self->pages, self->welcome);
    self->preparing_id = g_timeout_add_once(PREPARE_AFTER_MS, prepare_workspace, self);

    gtk_window_set_default_size(GTK_WINDOW(self), g_settings_get_int(preferences, "window-width"),
                                g_settings_get_int(preferences, "window-height"));
    if (g_settings_get_boolean(preferences, "window-maximized"))
        gtk_window_maximize(GTK_WINDOW(self));
}

TuttiWindow *
tutti_window_new(GtkApplication *application)
{
    return g_object_new(TUTTI_TYPE_WINDOW, "application", application, NULL);
}
