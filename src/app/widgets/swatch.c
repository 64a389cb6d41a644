#include "app/widgets/swatch.h"

#include "charts/canvas.h"

#include <adwaita.h>

#define DIAMETER 12

struct _TuttiSwatch {
    GtkWidget parent_instance;

    TuttiStyle style;
};

G_DEFINE_FINAL_TYPE(TuttiSwatch, tutti_swatch, GTK_TYPE_WIDGET)

void
tutti_swatch_set_entry(TuttiSwatch *self, const TuttiEntry *entry)
{
    self->style = (TuttiStyle){NULL, tutti_entry_ink(entry), tutti_entry_shape(entry)};
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
tutti_swatch_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    /* A diamond's corners reach past the circle. */
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(-2, -2, DIAMETER + 4, DIAMETER + 4));
    TuttiCanvas canvas;

    tutti_canvas_init(&canvas, cr, adw_style_manager_get_dark(adw_style_manager_get_default()));
    tutti_canvas_shape(&canvas, &TUTTI_SWATCH(widget)->style, DIAMETER / 2.0, DIAMETER / 2.0,
                       DIAMETER / 2.0, 1);
    tutti_canvas_clear(&canvas);
    cairo_destroy(cr);
}

static void
tutti_swatch_class_init(TuttiSwatchClass *klass)
{
    GTK_WIDGET_CLASS(klass)->snapshot = tutti_swatch_snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
tutti_swatch_init(TuttiSwatch *self)
{
    GtkWidget *widget = GTK_WIDGET(self);

    gtk_widget_set_size_request(widget, DIAMETER, DIAMETER);
    gtk_widget_set_halign(widget, GTK_ALIGN_CENTER);
    gtk_widget_set_valign(widget, GTK_ALIGN_CENTER);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
