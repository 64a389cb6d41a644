#include "app/widgets/wheel.h"

#include <math.h>

static gboolean
on_scroll(GtkEventControllerScroll *controller, double dx, double dy, GtkWidget *area)
{
    GtkAdjustment *inner = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(area));
    GtkWidget *page =
        gtk_widget_get_ancestor(gtk_widget_get_parent(area), GTK_TYPE_SCROLLED_WINDOW);
    double above = gtk_adjustment_get_value(inner);
    double below = gtk_adjustment_get_upper(inner) - gtk_adjustment_get_page_size(inner) - above;
    GdkModifierType keys =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));

    if (page == NULL || dy == 0 || (dy < 0 ? above : below) >= 1 || (keys & GDK_SHIFT_MASK) != 0 ||
        gtk_event_controller_scroll_get_unit(controller) != GDK_SCROLL_UNIT_WHEEL)
        return GDK_EVENT_PROPAGATE;

    GtkAdjustment *outer = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(page));
    double notch = pow(gtk_adjustment_get_page_size(outer), 2.0 / 3); /* As GTK's own. */

    gtk_adjustment_set_value(outer, gtk_adjustment_get_value(outer) + dy * notch);
    return GDK_EVENT_STOP;
}

void
tutti_pass_wheel_on(GtkWidget *content)
{
    GtkWidget *area = gtk_widget_get_ancestor(content, GTK_TYPE_SCROLLED_WINDOW);
    GtkEventController *controller =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);

    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    g_signal_connect(controller, "scroll", G_CALLBACK(on_scroll), area);
    gtk_widget_add_controller(area, controller);
}

void
tutti_ignore_wheel(GtkWidget *widget)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);

    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller),
                                                       GTK_PHASE_NONE);
    }
}
