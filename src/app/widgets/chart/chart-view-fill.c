/* A chart that fills the window, in large text. A second view of the same chart lies over the page,
 * so the page keeps its layout, its scroll position and its wiring. */
#include "app/widgets/chart/chart-view-private.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GtkWidget *controls, *home, *after;
} Loan;

void
tutti_chart_view_add_controls(TuttiChartView *self, GtkWidget *controls)
{
    Loan loan = {controls, gtk_widget_get_parent(controls), gtk_widget_get_prev_sibling(controls)};

    self->loans = g_slist_append(self->loans, g_memdup2(&loan, sizeof loan));
}

static void
move_controls(TuttiChartView *self, gboolean to_stage)
{
    for (GSList *item = self->loans; item != NULL; item = item->next) {
        const Loan *loan = item->data;
        g_autoptr(GtkWidget) controls = g_object_ref(loan->controls);

        gtk_box_remove(GTK_BOX(gtk_widget_get_parent(controls)), controls);
        if (to_stage)
            gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->large))), controls);
        else
            gtk_box_insert_child_after(GTK_BOX(loan->home), controls, loan->after);
    }
}

static gboolean
on_escape(GtkWidget *stage, GVariant *arguments, gpointer small)
{
    tutti_chart_view_toggle_fill(small);
    return TRUE;
}

static void
forward_edit(gpointer small, TuttiStroke stroke, const TuttiSpot *spot)
{
    g_signal_emit_by_name(TUTTI_CHART_VIEW(small)->area, "edited", stroke, spot);
}

static GtkOverlay *
find_outermost_overlay(GtkWidget *widget)
{
    GtkOverlay *overlay = NULL;

    for (; widget != NULL; widget = gtk_widget_get_parent(widget))
        if (GTK_IS_OVERLAY(widget))
            overlay = GTK_OVERLAY(widget);
    return overlay;
}

void
tutti_chart_view_magnify(TuttiChartView *self)
{
    GtkOverlay *card = GTK_OVERLAY(adw_bin_get_child(ADW_BIN(self)));
    g_autoptr(TuttiChartArea) area = g_object_ref(self->area);

    if (gtk_overlay_get_child(card) != GTK_WIDGET(area))
        return;
    tutti_chart_area_fill(area);
    gtk_overlay_set_child(card, NULL);
    gtk_overlay_set_child(card, tutti_chart_area_magnify(area));
}

static void
build_stage(TuttiChartView *self, GtkOverlay *overlay)
{
    TuttiChartView *large = g_object_new(TUTTI_TYPE_CHART_VIEW, "vexpand", TRUE, NULL);
    GtkWidget *stage =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);
    GtkEventController *keys = gtk_shortcut_controller_new();

    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                         gtk_callback_action_new(on_escape, self, NULL)));
    gtk_widget_add_controller(stage, keys);
    gtk_box_append(GTK_BOX(stage), GTK_WIDGET(large));
    gtk_widget_add_css_class(stage, "chart-stage");
    g_set_weak_pointer(&large->small, self);
    g_set_weak_pointer(&self->large, large);
    gtk_widget_add_css_class(stage, "background");
    gtk_widget_remove_css_class(GTK_WIDGET(large), "card");
    gtk_button_set_icon_name(GTK_BUTTON(large->fill_button), "view-restore-symbolic");
    gtk_widget_set_tooltip_text(large->fill_button, _("Back to the Page"));
    gtk_accessible_update_property(GTK_ACCESSIBLE(large->fill_button),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, _("Back to the Page"), -1);
    tutti_chart_view_magnify(large);
    if (tutti_chart_area_is_editable(self->area))
        tutti_chart_view_allow_edits(large, forward_edit, self);

    /* Right above the page, so that what floats over that is still seen. */
    gtk_overlay_add_overlay(overlay, stage);
    gtk_widget_insert_after(stage, GTK_WIDGET(overlay), gtk_overlay_get_child(overlay));
}

static GtkWidget *
get_stage(TuttiChartView *self)
{
    return gtk_widget_get_parent(GTK_WIDGET(self->large));
}

static void
show_stage(TuttiChartView *self, gboolean shown)
{
    GtkOverlay *overlay = GTK_OVERLAY(gtk_widget_get_parent(get_stage(self)));

    gtk_widget_set_visible(get_stage(self), shown);
    move_controls(self, shown);
    gtk_widget_set_can_focus(gtk_overlay_get_child(overlay), !shown);
}

gboolean
tutti_chart_view_is_filling(TuttiChartView *self)
{
    return self->large != NULL && gtk_widget_get_visible(get_stage(self));
}

void
tutti_chart_view_leave_stage(TuttiChartView *self)
{
    if (tutti_chart_view_is_filling(self))
        show_stage(self, FALSE);
}

void
tutti_chart_view_drop_stage(TuttiChartView *self)
{
    if (self->large != NULL)
        gtk_widget_unparent(get_stage(self));
    g_clear_weak_pointer(&self->large);
    g_clear_weak_pointer(&self->small);
    g_clear_slist(&self->loans, g_free);
}

static void
fill(TuttiChartView *self)
{
    GtkOverlay *overlay = find_outermost_overlay(GTK_WIDGET(self));

    if (overlay == NULL || self->requested == NULL)
        return;
    if (self->large == NULL)
        build_stage(self, overlay);
    if (self->session != NULL) {
        g_object_set(self->large, "kind", self->kind->id, NULL);
        tutti_chart_view_set_session(self->large, self->session);
    } else {
        tutti_chart_view_show_state(self->large, self->kind, g_bytes_ref(self->requested->state));
    }
    show_stage(self, TRUE);
    tutti_chart_area_set_zoom(self->large->area, tutti_chart_area_get_zoom(self->area));
    gtk_widget_grab_focus(GTK_WIDGET(self->large->area));
}

void
tutti_chart_view_toggle_fill(TuttiChartView *self)
{
    if (self->small != NULL)
        self = self->small;
    if (!tutti_chart_view_is_filling(self)) {
        fill(self);
        return;
    }
    show_stage(self, FALSE);
    gtk_widget_grab_focus(GTK_WIDGET(self->area));
}

static void
toggle(GtkWidget *widget, const char *name, GVariant *parameter)
{
    tutti_chart_view_toggle_fill(TUTTI_CHART_VIEW(widget));
}

void
tutti_chart_view_install_fill_actions(GtkWidgetClass *widget_class)
{
    gtk_widget_class_install_action(widget_class, "chart.fill", NULL, toggle);
}
