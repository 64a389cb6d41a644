#include "app/widgets/swatch.h"

#include "charts/theme.h"

#include <adwaita.h>

#define DIAMETER 12

struct _TuttiSwatch {
    GtkWidget parent_instance;

    TuttiInk ink;
};

G_DEFINE_FINAL_TYPE(TuttiSwatch, tutti_swatch, GTK_TYPE_WIDGET)

void
tutti_swatch_set_entry(TuttiSwatch *self, const TuttiEntry *entry)
{
    self->ink = tutti_entry_ink(entry);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
tutti_swatch_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    TuttiColor color = tutti_ink_color(TUTTI_SWATCH(widget)->ink,
                                       adw_style_manager_get_dark(adw_style_manager_get_default()));
    GskRoundedRect dot;

    gsk_rounded_rect_init_from_rect(&dot, &GRAPHENE_RECT_INIT(0, 0, DIAMETER, DIAMETER),
                                    DIAMETER / 2.0F);
    gtk_snapshot_push_rounded_clip(snapshot, &dot);
    gtk_snapshot_append_color(snapshot, &(GdkRGBA){color.red, color.green, color.blue, 1},
                              &dot.bounds);
    gtk_snapshot_pop(snapshot);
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
