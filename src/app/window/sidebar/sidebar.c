#include "app/window/sidebar/sidebar.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/window/sidebar/member-list.h"
#include "app/window/sidebar/offer-list.h"
#include "app/window/sidebar/reading-list.h"
#include "app/window/sidebar/setup-list.h"
#include "app/window/sidebar/validation-list.h"
#include "present/notes.h"

#include <glib/gi18n-lib.h>

/* Longer than an expander row takes to open. */
#define EXPANDING_MICROSECONDS 400000

struct _TuttiSidebar {
    AdwBin parent_instance;

    TuttiSetupList *setup;
    TuttiValidationList *validation;
    TuttiOfferList *offers;
    TuttiReadingList *readings;
    TuttiMemberList *members;
    GtkViewport *viewport;
    GtkWidget *notes_list;
    gint64 expanded_at;
    AdwPreferencesRow *notes_row;
    GtkLabel *notes;

    TuttiSession *session;
    guint document;
};

G_DEFINE_FINAL_TYPE(TuttiSidebar, tutti_sidebar, ADW_TYPE_BIN)

static void
show_notes(TuttiSidebar *self, const GPtrArray *notes)
{
    g_autofree char *text = tutti_notes_join(notes, "\n\n");
    g_autofree char *title = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u Note", "%u Notes", notes->len), notes->len);

    if (!g_str_equal(text, gtk_label_get_text(self->notes)))
        gtk_label_set_text(self->notes, text);
    adw_preferences_row_set_title(self->notes_row, title);
    gtk_widget_set_visible(self->notes_list, notes->len > 0);
}

static void
refresh(TuttiSidebar *self)
{
    const TuttiAnalysis *analysis = tutti_session_get_analysis(self->session);

    if (self->document != tutti_session_get_document(self->session))
        gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->viewport)), 0);
    self->document = tutti_session_get_document(self->session);
    tutti_setup_list_show(self->setup, self->session);
    tutti_validation_list_show(self->validation, self->session);
    tutti_offer_list_show(self->offers, self->session);
    tutti_member_list_show(self->members, self->session);
    tutti_reading_list_show(self->readings, analysis);
    show_notes(self, analysis->notes);
}

/* While a change is being computed, the controls are ahead of the analysis and stay so. */
static void
on_settings_changed(TuttiSidebar *self)
{
    if (!tutti_session_is_busy(self->session))
        refresh(self);
}

static void
on_analysis_changed(TuttiSidebar *self)
{
    if (tutti_session_is_busy(self->session))
        refresh(self);
}

static gboolean
follow_notes(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    TuttiSidebar *self = TUTTI_SIDEBAR(widget);
    graphene_rect_t box;

    if (gtk_widget_compute_bounds(self->notes_list, gtk_viewport_get_child(self->viewport), &box))
        gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->viewport)),
                                  box.origin.y, G_MAXINT);
    return g_get_monotonic_time() - self->expanded_at < EXPANDING_MICROSECONDS;
}

/* The notes come last, and in a low window they would open out of sight. */
static void
on_notes_expanded(TuttiSidebar *self)
{
    self->expanded_at = g_get_monotonic_time();
    if (adw_expander_row_get_expanded(ADW_EXPANDER_ROW(self->notes_row)))
        gtk_widget_add_tick_callback(GTK_WIDGET(self), follow_notes, NULL, NULL);
}

void
tutti_sidebar_set_session(TuttiSidebar *self, TuttiSession *session)
{
    self->session = g_object_ref(session);
    g_signal_connect_object(session, "analysis-changed", G_CALLBACK(on_analysis_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "settings-changed", G_CALLBACK(on_settings_changed), self,
                            G_CONNECT_SWAPPED);
    refresh(self);
}

static void
tutti_sidebar_finalize(GObject *object)
{
    g_clear_object(&TUTTI_SIDEBAR(object)->session);
    G_OBJECT_CLASS(tutti_sidebar_parent_class)->finalize(object);
}

static void
tutti_sidebar_class_init(TuttiSidebarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_sidebar_finalize;

    g_type_ensure(TUTTI_TYPE_MEMBER_LIST);
    g_type_ensure(TUTTI_TYPE_OFFER_LIST);
    g_type_ensure(TUTTI_TYPE_READING_LIST);
    g_type_ensure(TUTTI_TYPE_SETUP_LIST);
    g_type_ensure(TUTTI_TYPE_VALIDATION_LIST);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("sidebar.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiSidebar, setup);
    gtk_widget_class_bind_template_child(widget_class, TuttiSidebar, validation);
    gtk_widget_class_bind_template_child(widget_class, TuttiSidebar, offers);
    gtk_widget_class_bind_template_child(widget_class, TuttiSidebar, readings);
    gtk_widget_class_bind_template_child(widget_class, TuttiSidebar, members);
    gtk_widget_class_bind_template_child(widget_class, TuttiSidebar, viewport);
    gtk_widget_class_bind_template_child(widget_class, TuttiSidebar, notes_list);
    gtk_widget_class_bind_template_child(widget_class, TuttiSidebar, notes_row);
    gtk_widget_class_bind_template_child(widget_class, TuttiSidebar, notes);
    gtk_widget_class_bind_template_callback(widget_class, on_notes_expanded);
}

static void
tutti_sidebar_init(TuttiSidebar *self)
{
    tutti_widget_init_template(self);
}
