#include "app/panels/study-gate.h"

#include "app/widgets/activity.h"
#include "app/widgets/amend.h"

#include <glib/gi18n-lib.h>

struct _TuttiStudyGate {
    GtkBox parent_instance;

    TuttiActivity *activity;
    GtkWidget *again;

    TuttiSession *session;
    TuttiTrained *asked; /* Being measured, unless that was cancelled or has failed. */
    char *failure;

    /* What the body shows, if it is on screen. The table is only compared. */
    const TuttiTable *shown_table;
    guint shown_document;
};

G_DEFINE_FINAL_TYPE(TuttiStudyGate, tutti_study_gate, GTK_TYPE_BOX)

static void
show_view_again(TuttiStudyGate *self)
{
    if (self->session != NULL)
        tutti_session_show_view_again(self->session);
}

static gpointer
measure(gpointer trained, const TuttiRun *run, GError **error)
{
    tutti_trained_measure_study(trained, run, error);
    return NULL;
}

static void
on_measured(gpointer owner, gpointer trained, gpointer result, const GError *error)
{
    TuttiStudyGate *self = owner;

    self->failure = error != NULL ? g_strdup(error->message) : NULL;
    show_view_again(self);
}

static const TuttiJobKind measuring = {measure, on_measured, (GDestroyNotify)tutti_trained_unref};

static void
forget(TuttiStudyGate *self)
{
    tutti_activity_stop(self->activity, NULL);
    tutti_free_later(g_steal_pointer(&self->asked), (GDestroyNotify)tutti_trained_unref);
    g_clear_pointer(&self->failure, g_free);
}

static void
on_again(TuttiStudyGate *self)
{
    forget(self);
    show_view_again(self);
}

/* Measuring goes on behind another panel, but not for a member that has gone. */
static void
on_analysis_changed(TuttiStudyGate *self)
{
    g_autoptr(GPtrArray) fits = tutti_analysis_list_fits(tutti_session_get_analysis(self->session));

    if (self->asked != NULL && !g_ptr_array_find(fits, self->asked, NULL))
        forget(self);
}

static void
on_panel_unmapped(TuttiStudyGate *self)
{
    self->shown_table = NULL;
}

static TuttiPanel *
attach(TuttiStudyGate *self)
{
    TuttiPanel *panel = TUTTI_PANEL(gtk_widget_get_ancestor(GTK_WIDGET(self), TUTTI_TYPE_PANEL));

    if (g_set_object(&self->session, tutti_panel_get_session(panel))) {
        g_signal_connect_object(self->session, "analysis-changed", G_CALLBACK(on_analysis_changed),
                                self, G_CONNECT_SWAPPED);
        g_signal_connect_object(gtk_widget_get_parent(GTK_WIDGET(self)), "unmap",
                                G_CALLBACK(on_panel_unmapped), self, G_CONNECT_SWAPPED);
    }
    return panel;
}

static void
start(TuttiStudyGate *self, const TuttiTrained *trained)
{
    forget(self);
    self->asked = tutti_trained_ref((TuttiTrained *)trained);
    tutti_activity_start(self->activity, self, "", &measuring, tutti_trained_ref(self->asked));
}

static void
cover(TuttiStudyGate *self, TuttiPanel *panel, gboolean running)
{
    g_autofree char *finding = g_strdup_printf(
        running ? _("Measuring how %s improves, step by step…")
                : _("%s has not been measured yet."),
        tutti_analysis_title(tutti_session_get_analysis(self->session), self->asked->recipe->name));

    tutti_panel_set_finding(panel, finding, self->failure);
    gtk_widget_set_visible(self->again, !running);
    self->shown_table = NULL;
}

TuttiStudy *
tutti_study_gate_ask(TuttiStudyGate *self, const TuttiTrained *trained, GtkWidget *body)
{
    TuttiPanel *panel = attach(self);
    TuttiStudy *study = tutti_trained_peek_study(trained);
    const TuttiTable *table = tutti_session_get_analysis(self->session)->join->table;
    guint document = tutti_session_get_document(self->session);
    gboolean running;

    if (study != NULL) {
        forget(self);
        self->shown_table = table;
        self->shown_document = document;
    } else if (self->asked != trained) {
        start(self, trained);
    }

    /* What was shown of the same rows stays through a wait too short to show progress for, so that
     * the page neither flickers nor loses its place. */
    running = tutti_activity_is_running(self->activity, NULL);
    if (study == NULL && (!running || gtk_widget_get_visible(GTK_WIDGET(self->activity)) ||
                          table != self->shown_table || document != self->shown_document))
        cover(self, panel, running);
    gtk_widget_set_visible(body, self->shown_table != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self), self->shown_table == NULL);
    return study;
}

static void
tutti_study_gate_dispose(GObject *object)
{
    TuttiStudyGate *self = TUTTI_STUDY_GATE(object);

    tutti_free_later(g_steal_pointer(&self->asked), (GDestroyNotify)tutti_trained_unref);
    g_clear_pointer(&self->failure, g_free);
    if (self->session != NULL)
        g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(tutti_study_gate_parent_class)->dispose(object);
}

static void
tutti_study_gate_class_init(TuttiStudyGateClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_study_gate_dispose;
    g_type_ensure(TUTTI_TYPE_ACTIVITY);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("study-gate.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiStudyGate, activity);
    gtk_widget_class_bind_template_child(widget_class, TuttiStudyGate, again);
    gtk_widget_class_bind_template_callback(widget_class, show_view_again);
    gtk_widget_class_bind_template_callback(widget_class, on_again);
}

static void
tutti_study_gate_init(TuttiStudyGate *self)
{
    tutti_widget_init_template(self);
}
