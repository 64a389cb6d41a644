#include "app/widgets/chart/chart-area-private.h"
#include "app/widgets/stock.h"
#include "charts/region.h"

#define WHEEL_ZOOM 1.3
#define PIXELS_PER_NOTCH 25
#define LEAST_DRAG 4
#define KEY_PAN 40
#define KEY_CONSTANT_SHARE 0.0125
#define PAGE_STEPS 50

static gboolean
has_constant(TuttiChartArea *self)
{
    return self->chart != NULL && !isnan(tutti_chart_constant_moved(self->chart, 0));
}

/* Places mean nothing to a chart until it has been drawn. */
static gboolean
is_drawn(TuttiChartArea *self)
{
    return self->chart != NULL && self->drawing != NULL;
}

static void
on_motion(TuttiChartArea *self, double x, double y)
{
    /* GTK repeats the last motion after a redraw, which must not take the keyboard's tip away. */
    if (x == self->pointer_x && y == self->pointer_y)
        return;
    self->pointer_x = x;
    self->pointer_y = y;
    self->keyed = FALSE;
    tutti_chart_area_clear_probe(self);
    if (is_drawn(self) && !self->dragging && !has_constant(self) &&
        tutti_chart_probe(self->chart, x, y, &self->probe))
        gtk_widget_queue_draw(GTK_WIDGET(self));
    tutti_chart_area_update_cursor(self);
}

static void
on_leave(TuttiChartArea *self)
{
    self->pointer_x = self->pointer_y = NAN;
    tutti_chart_area_clear_probe(self);
}

static gboolean
on_scroll(TuttiChartArea *self, double dx, double dy, GtkEventControllerScroll *controller)
{
    GdkModifierType state =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));

    if ((state & GDK_CONTROL_MASK) == 0)
        return GDK_EVENT_PROPAGATE;
    if (gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE)
        dy /= PIXELS_PER_NOTCH;
    tutti_chart_area_zoom(self, self->pointer_x, self->pointer_y, pow(WHEEL_ZOOM, -dy));
    return GDK_EVENT_STOP;
}

static void
on_pinch_begin(TuttiChartArea *self)
{
    self->pinched = 1;
}

static void
on_pinch(TuttiChartArea *self, double scale, GtkGesture *gesture)
{
    double x = NAN, y = NAN;

    gtk_gesture_get_bounding_box_center(gesture, &x, &y);
    tutti_chart_area_zoom(self, x, y, scale / self->pinched);
    self->pinched = scale;
}

static void
pan(TuttiChartArea *self, double dx, double dy)
{
    tutti_chart_pan(self->chart, dx, dy);
    tutti_chart_area_follow_zoom(self);
}

static void
on_drag_begin(TuttiChartArea *self, double x, double y)
{
    self->dragged_x = self->dragged_y = 0;
    self->dragging = FALSE;
    if (has_constant(self))
        g_signal_emit_by_name(self, "constant-moved", tutti_chart_constant_at(self->chart, x));
}

/* A drag pans a zoomed chart, unless Shift is held. */
static gboolean
draws_region(TuttiChartArea *self, GtkGestureDrag *gesture)
{
    GdkModifierType state =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));

    return self->dragging && is_drawn(self) && tutti_chart_has_rows(self->chart) &&
           (!tutti_chart_is_zoomed(self->chart) || (state & GDK_SHIFT_MASK) != 0 ||
            self->region.width > 0);
}

static void
set_region(TuttiChartArea *self, cairo_rectangle_t region)
{
    self->region = region;
    tutti_chart_area_clear_probe(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

gboolean
tutti_chart_area_choose_rows(TuttiChartArea *self, const cairo_rectangle_t *region)
{
    g_autoptr(TuttiRowSet) rows =
        is_drawn(self) ? tutti_chart_dup_rows_in(self->chart, region) : NULL;

    if (rows != NULL)
        g_signal_emit_by_name(self, "rows-chosen", rows);
    return rows != NULL;
}

static void
on_drag_update(TuttiChartArea *self, double dx, double dy, GtkGestureDrag *gesture)
{
    double x, y;

    self->dragging |= hypot(dx, dy) > LEAST_DRAG;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    if (has_constant(self))
        g_signal_emit_by_name(self, "constant-moved", tutti_chart_constant_at(self->chart, x + dx));
    else if (draws_region(self, gesture))
        set_region(self, (cairo_rectangle_t){fmin(x, x + dx), fmin(y, y + dy), fmax(fabs(dx), 1),
                                             fmax(fabs(dy), 1)});
    else if (self->dragging && self->chart != NULL && tutti_chart_is_zoomed(self->chart))
        pan(self, dx - self->dragged_x, dy - self->dragged_y);
    else
        return;
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    self->dragged_x = dx;
    self->dragged_y = dy;
}

/* Choosing the chosen row lets go of it. */
static void
choose(TuttiChartArea *self, const TuttiProbe *probe)
{
    g_autoptr(TuttiRowSet) rows = tutti_probe_dup_rows(probe);

    self->resumes = probe == &self->probe && probe->toggled != NULL;
    if (probe->toggled != NULL)
        g_signal_emit_by_name(self, "node-toggled", probe->toggled);
    else if (rows != NULL)
        g_signal_emit_by_name(self, "rows-chosen", rows);
    else if (probe->row >= 0)
        g_signal_emit_by_name(self, "row-chosen",
                              (gint64)(probe->row == self->row ? -1 : probe->row));
}

static void
on_drag_end(TuttiChartArea *self, double dx, double dy, GtkGestureDrag *gesture)
{
    gboolean clicked = !self->dragging;
    cairo_rectangle_t region = self->region;
    g_auto(TuttiProbe) probe = {NULL};
    double x, y;

    self->dragging = FALSE;
    if (region.width > 0)
        set_region(self, (cairo_rectangle_t){0});
    tutti_chart_area_update_cursor(self);
    /* Taking the focus can scroll the page, so it waits until the button is up. */
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (region.width > 0)
        tutti_chart_area_choose_rows(self, &region);
    else if (clicked && is_drawn(self) && gtk_gesture_drag_get_start_point(gesture, &x, &y) &&
             tutti_chart_probe(self->chart, x, y, &probe))
        choose(self, &probe);
}

static void
step(TuttiChartArea *self, int steps)
{
    if (has_constant(self)) {
        g_signal_emit_by_name(
            self, "constant-moved",
            tutti_chart_constant_moved(self->chart, CLAMP(steps, -8, 8) * KEY_CONSTANT_SHARE));
        return;
    }
    tutti_chart_area_clear_probe(self);
    self->keyed = TRUE;
    if (tutti_chart_step(self->chart, steps, &self->probe))
        tutti_widget_set_description(self, self->probe.text);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean
on_key_pressed(TuttiChartArea *self, guint key, guint code, GdkModifierType state)
{
    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

    if (self->chart == NULL || (state & GDK_ALT_MASK) != 0)
        return GDK_EVENT_PROPAGATE;
    if ((dx != 0 || dy != 0) && (state & GDK_SHIFT_MASK) != 0)
        pan(self, -dx * KEY_PAN, -dy * KEY_PAN);
    else if (dx != 0)
        step(self, (state & GDK_CONTROL_MASK) != 0 ? dx * PAGE_STEPS : dx);
    else if ((key == GDK_KEY_Return || key == GDK_KEY_space) && self->probe.text != NULL)
        choose(self, &self->probe);
    else if (key == GDK_KEY_Escape && self->probe.text != NULL && self->keyed)
        tutti_chart_area_clear_probe(self);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

static void
on_focus_left(TuttiChartArea *self)
{
    g_autofree char *description =
        self->chart != NULL ? tutti_chart_describe(self->chart) : g_strdup("");

    tutti_chart_area_clear_probe(self);
    tutti_widget_set_description(self, description);
}

static gpointer
attach(TuttiChartArea *self, gpointer controller, const char *signal, GCallback handler)
{
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    g_signal_connect_swapped(controller, signal, handler, self);
    return controller;
}

void
tutti_chart_area_add_controllers(TuttiChartArea *self)
{
    gpointer motion =
        attach(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    gpointer drag = attach(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_drag_begin));
    gpointer pinch = attach(self, gtk_gesture_zoom_new(), "begin", G_CALLBACK(on_pinch_begin));

    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
    attach(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
           G_CALLBACK(on_scroll));
    attach(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key_pressed));
    attach(self, gtk_event_controller_focus_new(), "leave", G_CALLBACK(on_focus_left));
}
