#include "app/core/job.h"
#include "app/widgets/chart/chart-area-private.h"
#include "app/widgets/stock.h"

#include <adwaita.h>

#define LEAST_WIDTH 320
#define NATURAL_WIDTH 640
#define EMPTY_HEIGHT 400
#define LEAST_HEIGHT 220
#define LEAST_FILLED_HEIGHT 150

enum {
    PROP_ZOOMED = 1,
};

G_DEFINE_FINAL_TYPE(TuttiChartArea, tutti_chart_area, GTK_TYPE_WIDGET)

static void
redraw(TuttiChartArea *self)
{
    g_clear_pointer(&self->drawing, gsk_render_node_unref);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean
is_zoomed(TuttiChartArea *self)
{
    return self->chart != NULL && tutti_chart_is_zoomed(self->chart);
}

void
tutti_chart_area_clear_probe(TuttiChartArea *self)
{
    if (self->probe.text != NULL)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    tutti_probe_clear(&self->probe);
}

void
tutti_chart_area_update_cursor(TuttiChartArea *self)
{
    const char *name = NULL;

    if (self->editable)
        name = "crosshair";
    else if (self->chart != NULL && !isnan(tutti_chart_constant_moved(self->chart, 0)))
        name = "ew-resize";
    else if (self->probe.text != NULL &&
             (self->probe.row >= 0 || self->probe.link != NULL || self->probe.toggled != NULL))
        name = "pointer";
    else if (is_zoomed(self))
        name = self->dragging ? "grabbing" : "grab";
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), name);
}

void
tutti_chart_area_take_chart(TuttiChartArea *self, TuttiChart *chart)
{
    GtkWidget *widget = GTK_WIDGET(self);
    int width = gtk_widget_get_width(widget);
    g_autofree char *description = chart != NULL ? tutti_chart_describe(chart) : g_strdup("");

    if (chart == NULL && self->chart == NULL)
        return;
    if (self->chart == NULL ||
        (chart != NULL && tutti_chart_natural_height(chart, width) !=
                              tutti_chart_natural_height(self->chart, width)))
        gtk_widget_queue_resize(widget);
    if (self->resumes && chart != NULL && self->chart != NULL)
        tutti_chart_copy_cursor(chart, self->chart);
    if (self->chart != NULL)
        tutti_free_later(self->chart, (GDestroyNotify)tutti_chart_free);
    self->chart = chart;
    if (chart != NULL)
        tutti_chart_set_zoom(chart, self->zoom);
    tutti_widget_set_description(self, description);
    tutti_chart_area_follow_zoom(self);
}

void
tutti_chart_area_mark(TuttiChartArea *self, const TuttiView *view)
{
    if (self->chart == NULL)
        return;
    tutti_chart_mark(self->chart, view);
    if (self->row != view->row ||
        (self->constant != view->constant && !isnan(tutti_chart_constant_moved(self->chart, 0))))
        redraw(self);
    self->row = view->row;
    self->constant = view->constant;
}

void
tutti_chart_area_fill(TuttiChartArea *self)
{
    self->fills = TRUE;
}

void
tutti_chart_area_set_corner(TuttiChartArea *self, GtkWidget *corner)
{
    self->corner = corner;
}

void
tutti_chart_area_follow_zoom(TuttiChartArea *self)
{
    if (self->chart != NULL)
        self->zoom = tutti_chart_get_zoom(self->chart);
    tutti_chart_area_clear_probe(self);
    tutti_chart_area_update_cursor(self);
    redraw(self);
    g_object_notify(G_OBJECT(self), "zoomed");
}

void
tutti_chart_area_zoom(TuttiChartArea *self, double x, double y, double factor)
{
    if (self->chart == NULL)
        return;
    tutti_chart_zoom(self->chart, x, y, factor);
    tutti_chart_area_follow_zoom(self);
}

void
tutti_chart_area_set_zoom(TuttiChartArea *self, TuttiZoom zoom)
{
    gboolean stays = !is_zoomed(self) && !tutti_zoom_is_set(&zoom);

    self->zoom = zoom;
    if (self->chart == NULL || stays)
        return;
    tutti_chart_set_zoom(self->chart, self->zoom);
    tutti_chart_area_follow_zoom(self);
}

TuttiZoom
tutti_chart_area_get_zoom(TuttiChartArea *self)
{
    return self->zoom;
}

static gboolean
is_dark(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default());
}

/* A texture would be simpler, but GTK 4.8's cairo renderer converts one anew in every frame. */
static GskRenderNode *
render(TuttiChartArea *self, int width, int height, double scale)
{
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, (int)ceil(width * scale), (int)ceil(height * scale));
    GskRenderNode *drawing = gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, width, height));
    cairo_t *cr = cairo_create(image);

    cairo_scale(cr, scale, scale);
    tutti_chart_reserve_corner(
        self->chart, gtk_widget_get_allocated_width(self->corner) / self->magnification + 8);
    tutti_chart_draw(self->chart, cr, width, height, is_dark());
    cairo_destroy(cr);

    cairo_surface_set_device_scale(image, scale, scale);
    cr = gsk_cairo_node_get_draw_context(drawing);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    return drawing;
}

void
tutti_chart_area_draw(TuttiChartArea *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    double scale = gtk_widget_get_scale_factor(widget) * self->magnification;
    double size[] = {width, height, scale};

    if (self->drawing != NULL && (width != self->drawn_size[0] || height != self->drawn_size[1] ||
                                  scale != self->drawn_size[2]))
        g_clear_pointer(&self->drawing, gsk_render_node_unref);
    if (self->drawing == NULL)
        self->drawing = render(self, width, height, scale);
    memcpy(self->drawn_size, size, sizeof size);
}

static void
tutti_chart_area_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    TuttiChartArea *self = TUTTI_CHART_AREA(widget);

    if (self->chart == NULL || gtk_widget_get_width(widget) == 0 ||
        gtk_widget_get_height(widget) == 0)
        return;
    tutti_chart_area_draw(self);
    gtk_snapshot_append_node(snapshot, self->drawing);
    tutti_chart_area_show_pen(self, snapshot);
    if (self->resumes && self->probe.text == NULL) {
        self->resumes = FALSE;
        if (tutti_chart_step(self->chart, 0, &self->probe))
            tutti_widget_set_description(self, self->probe.text);
    }
    tutti_chart_area_show_pointer(self, snapshot);
}

static void
tutti_chart_area_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
    TuttiChartArea *self = TUTTI_CHART_AREA(widget);

    if (orientation == GTK_ORIENTATION_HORIZONTAL) {
        *minimum = LEAST_WIDTH;
        *natural = NATURAL_WIDTH;
    } else if (self->fills) {
        *minimum = *natural = LEAST_FILLED_HEIGHT;
    } else if (for_size < 0) {
        *minimum = *natural = LEAST_HEIGHT;
    } else {
        if (self->chart != NULL)
            self->height = (int)tutti_chart_natural_height(self->chart, for_size);
        *natural = MAX(self->height, TUTTI_PICTURE_MIN_HEIGHT);
        *minimum = self->chart != NULL ? (int)tutti_chart_least_height(self->chart) : 0;
        *minimum = CLAMP(*minimum, LEAST_HEIGHT, *natural);
    }
}

static GtkSizeRequestMode
tutti_chart_area_get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
tutti_chart_area_unmap(GtkWidget *widget)
{
    tutti_chart_area_clear_probe(TUTTI_CHART_AREA(widget));
    redraw(TUTTI_CHART_AREA(widget));
    GTK_WIDGET_CLASS(tutti_chart_area_parent_class)->unmap(widget);
}

static void
tutti_chart_area_get_property(GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
    g_value_set_boolean(value, is_zoomed(TUTTI_CHART_AREA(object)));
}

static void
tutti_chart_area_finalize(GObject *object)
{
    TuttiChartArea *self = TUTTI_CHART_AREA(object);

    tutti_chart_free(self->chart);
    g_clear_pointer(&self->drawing, gsk_render_node_unref);
    tutti_probe_clear(&self->probe);
    G_OBJECT_CLASS(tutti_chart_area_parent_class)->finalize(object);
}

static void
tutti_chart_area_class_init(TuttiChartAreaClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    object_class->get_property = tutti_chart_area_get_property;
    object_class->finalize = tutti_chart_area_finalize;
    widget_class->snapshot = tutti_chart_area_snapshot;
    widget_class->measure = tutti_chart_area_measure;
    widget_class->get_request_mode = tutti_chart_area_get_request_mode;
    widget_class->unmap = tutti_chart_area_unmap;
    g_object_class_install_property(
        object_class, PROP_ZOOMED,
        g_param_spec_boolean("zoomed", NULL, NULL, FALSE,
                             G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
    g_signal_new("row-chosen", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_INT64);
    g_signal_new("rows-chosen", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("node-toggled", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_STRING);
    g_signal_new("constant-moved", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_DOUBLE);
    g_signal_new("edited", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_POINTER);
    gtk_widget_class_set_css_name(widget_class, "chartarea");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
tutti_chart_area_init(TuttiChartArea *self)
{
    self->zoom = TUTTI_ZOOM_INIT;
    self->magnification = 1;
    self->row = -1;
    self->height = EMPTY_HEIGHT;
    self->pointer_x = self->pointer_y = NAN;
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    tutti_chart_area_add_controllers(self);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(redraw),
                            self, G_CONNECT_SWAPPED);
}
