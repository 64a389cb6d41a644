/* Zooming, panning and dragging the constant. All plots of a chart move together. */
#include "charts/model.h"

#define DEEPEST 1e-6
/* Up to here every category has its name, so zooming into them would only hide some. */
#define FEW_CATEGORIES 16

gboolean
tutti_plot_is_zoomable(const TuttiPlot *self, int axis)
{
    const TuttiScale *scale = axis == 0 ? &self->x : &self->y;
    const TuttiScale *other = axis == 0 ? &self->y : &self->x;

    if (scale->axis.categories != NULL)
        return scale->n_categories > FEW_CATEGORIES || other->axis.categories != NULL;
    return other->n_categories <= FEW_CATEGORIES;
}

TuttiZoom
tutti_chart_get_zoom(const TuttiChart *self)
{
    return self->zoom;
}

void
tutti_chart_set_zoom(TuttiChart *self, TuttiZoom zoom)
{
    self->zoom = zoom;
}

gboolean
tutti_zoom_is_set(const TuttiZoom *zoom)
{
    return zoom->from[0] != 0 || zoom->from[1] != 0 || zoom->to[0] != 1 || zoom->to[1] != 1;
}

gboolean
tutti_chart_is_zoomed(const TuttiChart *self)
{
    return tutti_zoom_is_set(&self->zoom);
}

static TuttiRange
get_reach(const TuttiChart *self, int axis)
{
    TuttiRange reach = {0, 1};

    for (guint i = 0; i < self->plots->len; i++)
        reach = tutti_range_unite(
            reach, tutti_scale_get_reach(tutti_plot_get_scale(self->plots->pdata[i], axis)));
    return reach;
}

static void
show_span(TuttiChart *self, int axis, double from, double span)
{
    TuttiRange reach = get_reach(self, axis);

    self->zoom.from[axis] = fmax(fmin(from, reach.high - span), reach.low);
    self->zoom.to[axis] = self->zoom.from[axis] + span;
}

/* Zooming out stops at what the chart opened on. One step more shows all, however far out. */
static void
zoom_axis(TuttiChart *self, TuttiPlot *plot, int axis, double place, double factor,
          gboolean shows_all)
{
    const TuttiScale *scale = tutti_plot_get_scale(plot, axis);
    double from = self->zoom.from[axis], span = self->zoom.to[axis] - from;
    double least = scale->n_categories > 0 ? fmin(2.0 / scale->n_categories, 1) : DEEPEST;
    double next = fmax(span / factor, least);
    double pivot = (tutti_scale_value(scale, place) - scale->inner_from) /
                   (scale->inner_to - scale->inner_from);
    TuttiRange reach = get_reach(self, axis);

    pivot = isfinite(pivot) ? CLAMP(pivot, 0, 1) : 0.5;
    if (shows_all)
        show_span(self, axis, reach.low, reach.high - reach.low);
    else if (!tutti_plot_is_zoomable(plot, axis) || (factor < 1 && next > 0.999))
        show_span(self, axis, 0, 1);
    else
        show_span(self, axis, from + pivot * (span - next), next);
}

void
tutti_chart_zoom(TuttiChart *self, double x, double y, double factor)
{
    const TuttiZoom *zoom = &self->zoom;
    gboolean shows_all =
        factor < 1 && fmin(zoom->to[0] - zoom->from[0], zoom->to[1] - zoom->from[1]) > 0.999;
    TuttiPlot *plot = NULL;

    if (self->plots->len == 0)
        return;
    for (guint i = 0; i < self->plots->len; i++)
        if (tutti_box_contains(&((TuttiPlot *)self->plots->pdata[i])->frame, x, y, 0))
            plot = self->plots->pdata[i];
    if (plot == NULL) {
        plot = self->plots->pdata[0];
        x = y = NAN;
    }
    zoom_axis(self, plot, 0, x, factor, shows_all);
    zoom_axis(self, plot, 1, y, factor, shows_all);
}

static void
pan_axis(TuttiChart *self, int axis, const TuttiScale *scale, double distance)
{
    const TuttiZoom *zoom = &self->zoom;
    double span = zoom->to[axis] - zoom->from[axis];
    double length = (scale->inner_to - scale->inner_from) * scale->factor;

    if (length != 0)
        show_span(self, axis, zoom->from[axis] - span * distance / length, span);
}

void
tutti_chart_pan(TuttiChart *self, double dx, double dy)
{
    const TuttiPlot *plot = self->plots->len > 0 ? self->plots->pdata[0] : NULL;

    if (plot == NULL)
        return;
    pan_axis(self, 0, &plot->x, dx);
    pan_axis(self, 1, &plot->y, dy);
}

gboolean
tutti_chart_locate(const TuttiChart *self, double x, double y, TuttiSpot *spot)
{
    for (guint i = 0; i < self->plots->len; i++) {
        const TuttiPlot *plot = self->plots->pdata[i];

        if (!tutti_box_contains(&plot->frame, x, y, 0))
            continue;
        *spot = (TuttiSpot){
            .plot = i,
            .x = tutti_scale_value(&plot->x, x),
            .y = tutti_scale_value(&plot->y, y),
            .x_unit = 1 / plot->x.factor,
            .y_unit = 1 / plot->y.factor,
            .x_min = fmin(plot->x.from, plot->x.to),
            .x_max = fmax(plot->x.from, plot->x.to),
            .y_min = fmin(plot->y.from, plot->y.to),
            .y_max = fmax(plot->y.from, plot->y.to),
        };
        return TRUE;
    }
    return FALSE;
}

TuttiSpot
tutti_spot_moved(const TuttiSpot *self, double dx, double dy)
{
    TuttiSpot moved = *self;

    moved.x = CLAMP(self->x + dx * self->x_unit, self->x_min, self->x_max);
    moved.y = CLAMP(self->y + dy * self->y_unit, self->y_min, self->y_max);
    return moved;
}

static double
hold_constant(const TuttiChart *self, double constant)
{
    const TuttiScale *scale = &self->handle_plot->x;

    return fmin(fmax(constant, scale->low), scale->high);
}

double
tutti_chart_get_constant(const TuttiChart *self)
{
    return hold_constant(self, isnan(self->constant) ? self->natural_constant : self->constant);
}

double
tutti_chart_constant_at(const TuttiChart *self, double x)
{
    if (self->handle_plot == NULL)
        return NAN;

    /* A chart that was rebuilt under a drag has no places until it is drawn. */
    if (self->handle_plot->frame.width == 0)
        return tutti_chart_get_constant(self);
    return hold_constant(self, tutti_scale_value(&self->handle_plot->x, x));
}

double
tutti_chart_constant_moved(const TuttiChart *self, double share)
{
    const TuttiScale *scale = self->handle_plot != NULL ? &self->handle_plot->x : NULL;

    if (scale == NULL)
        return NAN;
    return hold_constant(self, tutti_chart_get_constant(self) +
                                   share * (scale->high - scale->low) *
                                       (self->zoom.to[0] - self->zoom.from[0]));
}
