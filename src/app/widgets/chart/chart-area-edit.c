/* A chart whose data is edited in place. The pointer, or a pen that the arrow keys move, presses,
 * drags and erases, and each is told in the data's own coordinates. */
#include "app/widgets/chart/chart-area-private.h"

#define PEN_STEP 10
#define PEN_RADIUS 9

/* A chart that was just rebuilt has no places until it is drawn. */
static gboolean
locate(TuttiChartArea *self, double x, double y)
{
    if (self->chart == NULL)
        return FALSE;
    tutti_chart_area_draw(self);
    self->pressed_x = x;
    self->pressed_y = y;
    return tutti_chart_locate(self->chart, x, y, &self->pressed);
}

/* By the axes as they were at the press, so that they may change under a drag. */
static void
tell(TuttiChartArea *self, TuttiStroke stroke, double dx, double dy)
{
    TuttiSpot spot = tutti_spot_moved(&self->pressed, dx, dy);

    g_signal_emit_by_name(self, "edited", stroke, &spot);
}

static gboolean
erases(GtkGesture *gesture)
{
    return gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) ==
           GDK_BUTTON_SECONDARY;
}

static void
on_begin(TuttiChartArea *self, double x, double y, GtkGesture *gesture)
{
    self->dragging = locate(self, x, y);
    gtk_gesture_set_state(gesture,
                          self->dragging ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
    if (!self->dragging)
        return;
    self->has_pen = FALSE;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    tell(self, erases(gesture) ? TUTTI_STROKE_ERASE : TUTTI_STROKE_PRESS, 0, 0);
}

static void
on_update(TuttiChartArea *self, double dx, double dy, GtkGesture *gesture)
{
    if (self->dragging && (dx != 0 || dy != 0))
        tell(self, erases(gesture) ? TUTTI_STROKE_ERASE : TUTTI_STROKE_DRAG, dx, dy);
}

static void
on_end(TuttiChartArea *self, double dx, double dy)
{
    if (self->dragging)
        tell(self, TUTTI_STROKE_RELEASE, dx, dy);
    self->dragging = FALSE;
}

static void
move_pen(TuttiChartArea *self, double dx, double dy, gboolean drags)
{
    GtkWidget *widget = GTK_WIDGET(self);
    double x = self->has_pen ? self->pressed_x : gtk_widget_get_width(widget) * 0.3;
    double y = self->has_pen ? self->pressed_y : gtk_widget_get_height(widget) * 0.5;

    if (drags && locate(self, x, y)) {
        tell(self, TUTTI_STROKE_PRESS, 0, 0);
        tell(self, TUTTI_STROKE_DRAG, dx, dy);
        tell(self, TUTTI_STROKE_RELEASE, dx, dy);
    }
    self->pressed_x = CLAMP(x + dx, 0, gtk_widget_get_width(widget));
    self->pressed_y = CLAMP(y + dy, 0, gtk_widget_get_height(widget));
    self->has_pen = TRUE;
    gtk_widget_queue_draw(widget);
}

static gboolean
on_key_pressed(TuttiChartArea *self, guint key, guint code, GdkModifierType state)
{
    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    gboolean presses = key == GDK_KEY_Return || key == GDK_KEY_space;

    if ((state & (GDK_ALT_MASK | GDK_CONTROL_MASK)) != 0 ||
        (dx == 0 && dy == 0 && !presses && key != GDK_KEY_Delete && key != GDK_KEY_BackSpace))
        return GDK_EVENT_PROPAGATE;
    move_pen(self, dx * PEN_STEP, dy * PEN_STEP,
             (dx != 0 || dy != 0) && (state & GDK_SHIFT_MASK) != 0);
    if (dx == 0 && dy == 0 && locate(self, self->pressed_x, self->pressed_y)) {
        tell(self, presses ? TUTTI_STROKE_PRESS : TUTTI_STROKE_ERASE, 0, 0);
        tell(self, TUTTI_STROKE_RELEASE, 0, 0);
    }
    return GDK_EVENT_STOP;
}

void
tutti_chart_area_show_pen(TuttiChartArea *self, GtkSnapshot *snapshot)
{
    GskRoundedRect ring;
    GdkRGBA ink;

    if (!self->has_pen || !gtk_widget_is_focus(GTK_WIDGET(self)))
        return;
    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(self)), &ink);
    gsk_rounded_rect_init_from_rect(&ring,
                                    &GRAPHENE_RECT_INIT(self->pressed_x - PEN_RADIUS,
                                                        self->pressed_y - PEN_RADIUS,
                                                        2 * PEN_RADIUS, 2 * PEN_RADIUS),
                                    PEN_RADIUS);
    gtk_snapshot_append_border(snapshot, &ring, (float[]){2, 2, 2, 2},
                               (GdkRGBA[]){ink, ink, ink, ink});
}

gboolean
tutti_chart_area_is_editable(TuttiChartArea *self)
{
    return self->editable;
}

void
tutti_chart_area_allow_edits(TuttiChartArea *self)
{
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    GtkEventController *keys = gtk_event_controller_key_new();

    self->editable = TRUE;
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_end), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);

    /* Ahead of the controllers that explore a chart. */
    gtk_event_controller_set_propagation_phase(drag, GTK_PHASE_CAPTURE);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(self), drag);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
