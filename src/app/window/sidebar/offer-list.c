#include "app/window/sidebar/offer-list.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "engine/analysis/edits.h"
#include "engine/analysis/log-target.h"
#include "engine/analysis/over-time.h"
#include "engine/learners/presets.h"
#include "present/findings-learning.h"

#include <glib/gi18n-lib.h>

struct _TuttiOfferList {
    AdwBin parent_instance;

    AdwActionRow *log_row, *earlier_row, *horizon_row;
    GtkSwitch *log, *earlier;
    GtkAdjustment *horizon;

    TuttiSession *session;
    TuttiTarget *measured; /* The one that `skew` is about. */
    char *skew;
    gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(TuttiOfferList, tutti_offer_list, ADW_TYPE_BIN)

static void
set_subtitle(AdwActionRow *row, const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text != NULL ? text : "", -1);

    adw_action_row_set_subtitle(row, markup);
}

static gboolean
show_log(TuttiOfferList *self, const TuttiAnalysis *analysis, const TuttiSettings *settings)
{
    gboolean is_on = tutti_settings_have_log_target(settings);

    if (self->measured != analysis->training_join->target) {
        g_clear_pointer(&self->measured, tutti_target_unref);
        g_free(self->skew);
        self->measured = tutti_target_ref(analysis->training_join->target);
        self->skew = tutti_finding_skew(self->measured);
    }
    set_subtitle(self->log_row, self->skew);
    gtk_switch_set_active(self->log, is_on);
    return analysis->plan != NULL && (is_on || self->skew != NULL);
}

void
tutti_offer_list_show(TuttiOfferList *self, TuttiSession *session)
{
    const TuttiAnalysis *analysis = tutti_session_get_analysis(session);
    const TuttiSettings *settings = tutti_session_get_settings(session);
    gboolean has_log, has_time = tutti_analysis_timed_plan(analysis) != NULL;
    g_autofree char *ahead = tutti_horizon_dup_text(analysis);

    self->session = session;
    self->refreshing = TRUE;
    has_log = show_log(self, analysis, settings);
    gtk_switch_set_active(self->earlier, settings->horizon > 0);
    if (settings->horizon > 0)
        gtk_adjustment_set_value(self->horizon, settings->horizon);
    set_subtitle(self->horizon_row, ahead);
    gtk_widget_set_visible(GTK_WIDGET(self->log_row), has_log);
    gtk_widget_set_visible(GTK_WIDGET(self->earlier_row), has_time);
    gtk_widget_set_visible(GTK_WIDGET(self->horizon_row), has_time && settings->horizon > 0);
    gtk_widget_set_visible(GTK_WIDGET(self), has_log || has_time);
    self->refreshing = FALSE;
}

static void
on_log_switched(TuttiOfferList *self)
{
    if (self->session == NULL || self->refreshing)
        return;

    TuttiSettings *settings = tutti_session_edit(self->session);

    if (settings->recipes->len == 0) {
        g_autoptr(GPtrArray) suggested = tutti_preset_list_recipes(
            TUTTI_PRESET_SUGGESTED, tutti_session_get_analysis(self->session)->plan->train);

        tutti_edit_set_recipes(settings, suggested);
    }
    tutti_edit_log_twins(settings, gtk_switch_get_active(self->log));
    tutti_session_submit(self->session, settings);
}

static void
on_horizon_changed(TuttiOfferList *self)
{
    if (self->session == NULL || self->refreshing)
        return;

    TuttiSettings *settings = tutti_session_edit(self->session);

    tutti_edit_horizon(settings, gtk_switch_get_active(self->earlier)
                                     ? (guint)gtk_adjustment_get_value(self->horizon)
                                     : 0);
    tutti_session_submit(self->session, settings);
}

static void
tutti_offer_list_finalize(GObject *object)
{
    TuttiOfferList *self = TUTTI_OFFER_LIST(object);

    g_clear_pointer(&self->measured, tutti_target_unref);
    g_free(self->skew);
    G_OBJECT_CLASS(tutti_offer_list_parent_class)->finalize(object);
}

static void
tutti_offer_list_class_init(TuttiOfferListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_offer_list_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("offer-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiOfferList, log_row);
    gtk_widget_class_bind_template_child(widget_class, TuttiOfferList, earlier_row);
    gtk_widget_class_bind_template_child(widget_class, TuttiOfferList, horizon_row);
    gtk_widget_class_bind_template_child(widget_class, TuttiOfferList, log);
    gtk_widget_class_bind_template_child(widget_class, TuttiOfferList, earlier);
    gtk_widget_class_bind_template_child(widget_class, TuttiOfferList, horizon);
    gtk_widget_class_bind_template_callback(widget_class, on_log_switched);
    gtk_widget_class_bind_template_callback(widget_class, on_horizon_changed);
}

static void
tutti_offer_list_init(TuttiOfferList *self)
{
    tutti_widget_init_template(self);
}
