#include "app/lessons/number-field.h"

#include "app/widgets/feedback.h"
#include "app/widgets/stock.h"
#include "app/widgets/typed-number.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FIELD_KEY "tutti-number-field"

typedef struct {
    GtkEditable *entry;
    TuttiFieldFunc changed;
    gpointer data;
    double *value;
    double min, max, step;
    double settled; /* The value before the typing began. */
    gboolean showing, typing;
} Field;

static double
round_to_digits(double value, const char *format)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, value), NULL) + 0.0;
}

double
tutti_round_to_step(double value, double step)
{
    return round_to_digits(round(value / step) * step, "%.12g");
}

/* NaN unless it is a number in range. */
static double
read_text(const Field *self)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
    gboolean is_percent = self->max == 1 && g_str_has_suffix(text, "%");
    double value =
        is_percent
            ? round_to_digits(tutti_typed_number(g_strdelimit(text, "%", ' ')) / 100, "%.12g")
            : tutti_typed_number(text);

    return value >= self->min && value <= self->max ? value : NAN;
}

static void
show(Field *self)
{
    if (self->typing || read_text(self) == *self->value)
        return;
    self->showing = TRUE;
    self->settled = *self->value;
    gtk_editable_set_text(self->entry,
                          tutti_format_exact(round_to_digits(*self->value, "%.6g")).text);
    self->showing = FALSE;
}

static void
set_value(Field *self, double value)
{
    *self->value = value;
    self->changed(self->data, self->value);
}

static void
on_text_changed(Field *self)
{
    double value = read_text(self);

    tutti_widget_set_css_class(self->entry, "error", isnan(value));
    if (self->showing || isnan(value))
        return;
    self->typing = TRUE;
    set_value(self, value);
    self->typing = FALSE;
}

/* The first digits of a refused number may have taken effect, so they are taken back. */
static void
settle(Field *self)
{
    if (isnan(read_text(self)) && gtk_widget_get_mapped(GTK_WIDGET(self->entry))) {
        g_autofree char *advice = g_strdup_printf(_("Type a number from %1$s to %2$s, such as 0.5"),
                                                  tutti_format_number(self->min).text,
                                                  tutti_format_number(self->max).text);

        tutti_toast_replace(GTK_WIDGET(self->entry), FIELD_KEY, tutti_toast_new(advice));
        set_value(self, self->settled);
    }
    self->settled = *self->value;
}

static gboolean
step_by(Field *self, int steps)
{
    if (steps == 0)
        return GDK_EVENT_PROPAGATE;
    set_value(self, CLAMP(tutti_round_to_step(*self->value + steps * self->step, self->step),
                          self->min, self->max));
    return GDK_EVENT_STOP;
}

static gboolean
on_key_pressed(Field *self, guint key)
{
    return step_by(self, (key == GDK_KEY_Up) - (key == GDK_KEY_Down));
}

static gboolean
on_scroll(Field *self, double dx, double dy)
{
    return step_by(self, (dy < 0) - (dy > 0));
}

static void
listen(Field *self, GtkEventController *controller, const char *signal, GCallback handler)
{
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(controller, signal, handler, self);
    gtk_widget_add_controller(GTK_WIDGET(self->entry), controller);
}

GtkWidget *
tutti_number_field_new(TuttiFieldFunc changed, gpointer data)
{
    Field *self = g_new(Field, 1);
    GtkEventController *focus = gtk_event_controller_focus_new();

    *self = (Field){g_object_new(GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 5, "xalign",
                                 1.0, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, NULL),
                    changed, data};
    g_object_set_data_full(G_OBJECT(self->entry), FIELD_KEY, self, g_free);
    g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(on_text_changed), self);
    g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(settle), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(settle), self);
    gtk_widget_add_controller(GTK_WIDGET(self->entry), focus);
    listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key_pressed));
    listen(self,
           gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL |
                                           GTK_EVENT_CONTROLLER_SCROLL_DISCRETE),
           "scroll", G_CALLBACK(on_scroll));
    return GTK_WIDGET(self->entry);
}

void
tutti_number_field_bind(GtkWidget *field, double *value, double min, double max, double step)
{
    Field *self = g_object_get_data(G_OBJECT(field), FIELD_KEY);

    self->value = value;
    self->min = min;
    self->max = max;
    self->step = step;
    show(self);
}
