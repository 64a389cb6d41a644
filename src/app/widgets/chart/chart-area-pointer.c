/* What is drawn over a chart as it is pointed at. */
#include "app/widgets/chart/chart-area-private.h"

#include <adwaita.h>

#define TIP_WIDTH 300
#define TIP_PADDING 8
#define TIP_DISTANCE 12
#define RING_RADIUS 7

static void
outline_probe(TuttiChartArea *self, GtkSnapshot *snapshot)
{
    const cairo_rectangle_t *area = &self->probe.area;
    float reach = area->width == 0 && area->height == 0 ? RING_RADIUS : 1.5F;
    GdkRGBA ink = adw_style_manager_get_dark(adw_style_manager_get_default())
                      ? (GdkRGBA){1, 1, 1, 0.9F}
                      : (GdkRGBA){0, 0, 0, 0.75F};
    graphene_rect_t box = GRAPHENE_RECT_INIT(area->x, area->y, area->width, area->height);
    GskRoundedRect outline;

    gsk_rounded_rect_init_from_rect(&outline, graphene_rect_inset(&box, -reach, -reach),
                                    MAX(reach, 3));
    gtk_snapshot_append_border(snapshot, &outline, (float[]){1.5F, 1.5F, 1.5F, 1.5F},
                               (GdkRGBA[]){ink, ink, ink, ink});
}

static void
show_region(TuttiChartArea *self, GtkSnapshot *snapshot)
{
    const cairo_rectangle_t *area = &self->region;
    GdkRGBA ink = {0.21F, 0.52F, 0.89F, 1}, tint = {0.21F, 0.52F, 0.89F, 0.18F};
    GskRoundedRect box = GSK_ROUNDED_RECT_INIT(area->x, area->y, area->width, area->height);

    gtk_snapshot_append_color(snapshot, &tint, &box.bounds);
    gtk_snapshot_append_border(snapshot, &box, (float[]){1, 1, 1, 1},
                               (GdkRGBA[]){ink, ink, ink, ink});
}

/* GTK's own tooltips wait half a second and ignore the keyboard, so these are drawn here. */
static void
show_tip(TuttiChartArea *self, GtkSnapshot *snapshot)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const cairo_rectangle_t *area = &self->probe.area;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, self->probe.text);
    double x = self->keyed ? area->x + area->width / 2 : self->pointer_x;
    double y = self->keyed ? area->y + area->height / 2 : self->pointer_y;
    GskRoundedRect shape;
    int width, height;

    pango_layout_set_width(layout, TIP_WIDTH * PANGO_SCALE);
    pango_layout_set_height(layout, -2);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_get_pixel_size(layout, &width, &height);
    width += 3 * TIP_PADDING;
    height += 2 * TIP_PADDING;
    x += x + TIP_DISTANCE + width < gtk_widget_get_width(widget) ? TIP_DISTANCE
                                                                 : -TIP_DISTANCE - width;
    y += y - TIP_DISTANCE - height > 0 ? -TIP_DISTANCE - height : TIP_DISTANCE;

    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(round(fmax(x, 2)), round(y)));
    gsk_rounded_rect_init_from_rect(&shape, &GRAPHENE_RECT_INIT(0, 0, width, height), 8);
    gtk_snapshot_push_rounded_clip(snapshot, &shape);
    gtk_snapshot_append_color(snapshot, &(GdkRGBA){0.07F, 0.07F, 0.09F, 0.9F}, &shape.bounds);
    gtk_snapshot_pop(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(1.5F * TIP_PADDING, TIP_PADDING));
    gtk_snapshot_append_layout(snapshot, layout, &(GdkRGBA){1, 1, 1, 1});
}

void
tutti_chart_area_show_pointer(TuttiChartArea *self, GtkSnapshot *snapshot)
{
    if (self->region.width > 0)
        show_region(self, snapshot);
    if (self->probe.text != NULL) {
        gtk_snapshot_save(snapshot);
        outline_probe(self, snapshot);
        show_tip(self, snapshot);
        gtk_snapshot_restore(snapshot);
    }
}
