/* The charts of the Explain panel may take seconds, so their cards show progress and Cancel. */
#include "app/widgets/activity.h"
#include "app/widgets/amend.h"
#include "app/widgets/chart/chart-view-private.h"

#include <glib/gi18n-lib.h>

/* An old picture must not stand beside new choices for longer than a blink. */
static void
on_progress_shown(TuttiChartView *self)
{
    if (!gtk_widget_get_visible(self->activity) || !self->awaited)
        return;
    tutti_chart_area_take_chart(self->area, NULL);
    gtk_widget_set_visible(self->busy, FALSE);
    gtk_widget_set_visible(GTK_WIDGET(self->failure), FALSE);
    g_signal_emit_by_name(self, "finding-changed", NULL);
}

static void
on_idle(TuttiChartView *self)
{
    if (!self->awaited || tutti_job_is_busy(self->building))
        return;
    gtk_widget_set_visible(self->again, TRUE);
    gtk_widget_grab_focus(self->again);
    g_signal_emit_by_name(self, "finding-changed", _("This was stopped before it had finished."));
}

static GtkWidget *
add_overlay(TuttiChartView *self, GtkWidget *widget)
{
    g_object_set(widget, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "visible", FALSE,
                 NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(adw_bin_get_child(ADW_BIN(self))), widget);
    return widget;
}

void
tutti_chart_view_await(TuttiChartView *self)
{
    if (!g_str_equal(self->kind->panel, "explain"))
        return;
    if (self->activity == NULL) {
        self->activity = add_overlay(self, g_object_new(TUTTI_TYPE_ACTIVITY, NULL));
        self->again = add_overlay(self, tutti_amend(gtk_button_new_with_label(_("Start Again"))));
        g_signal_connect_swapped(self->activity, "notify::visible", G_CALLBACK(on_progress_shown),
                                 self);
        g_signal_connect_swapped(self->activity, "idle", G_CALLBACK(on_idle), self);
        g_signal_connect_swapped(self->again, "clicked", G_CALLBACK(tutti_chart_view_rebuild),
                                 self);
    }
    self->awaited = TRUE;
    gtk_widget_set_visible(self->again, FALSE);
    tutti_activity_watch(TUTTI_ACTIVITY(self->activity), self->building);
}

void
tutti_chart_view_stop_waiting(TuttiChartView *self)
{
    self->awaited = FALSE;
    if (self->activity != NULL)
        tutti_activity_watch(TUTTI_ACTIVITY(self->activity), NULL);
}
