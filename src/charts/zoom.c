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
tutti_chart_is_zoomed(const TuttiChart *self)
{
    return self->zoom.to[0] - self->zoom.from[0] < 1 || self->zoom.to[1] - self->zoom.from[1] < 1;
}

static void
show_span(TuttiZoom *zoom, int axis, double from, double span)
{
    zoom->from[axis] = fmin(fmax(from, 0), 1 - span);
    zoom->to[axis] = zoom->from[axis] + span;
}

static void
zoom_axis(TuttiZoom *zoom, int axis, const TuttiScale *scale, double place, double factor)
{
    double span = zoom->to[axis] - zoom->from[axis];
    double least = scale->n_categories > 0 ? fmin(2.0 / scale->n_categories, 1) : DEEPEST;
    double next = span / factor > 0.999 ? 1 : fmax(span / factor, least);
    double pivot = (tutti_scale_value(scale, place) - scale->inner_from) /
                   (scale->inner_to - scale->inner_from);

    pivot = isfinite(pivot) ? CLAMP(pivot, 0, 1) : 0.5;
    show_span(zoom, axis, zoom->from[axis] + pivot * (span - next), next);
}

void
tutti_chart_zoom(TuttiChart *self, double x, double y, double factor)
{
    const TuttiPlot *plot = NULL;

    if (self->plots->len == 0)
        return;
    for (guint i = 0; i < self->plots->len; i++)
        if (tutti_box_contains(&((TuttiPlot *)self->plots->pdata[i])->frame, x, y, 0))
            plot = self->plots->pdata[i];
    if (plot == NULL) {
        plot = self->plots->pdata[0];
        x = y = NAN;
    }
    if (tutti_plot_is_zoomable(plot, 0))
        zoom_axis(&self->zoom, 0, &plot->x, x, factor);
    if (tutti_plot_is_zoomable(plot, 1))
        zoom_axis(&self->zoom, 1, &plot->y, y, factor);
}

static void
pan_axis(TuttiZoom *zoom, int axis, const TuttiScale *scale, double distance)
{
    double span = zoom->to[axis] - zoom->from[axis];
    double length = (scale->inner_to - scale->inner_from) * scale->factor;

    if (length != 0)
        show_span(zoom, axis, zoom->from[axis] - span * distance / length, span);
}

void
tutti_chart_pan(TuttiChart *self, double dx, double dy)
{
    const TuttiPlot *plot = self->plots->len > 0 ? self->plots->pdata[0] : NULL;

    if (plot == NULL)
        return;
    pan_axis(&self->zoom, 0, &plot->x, dx);
    pan_axis(&self->zoom, 1, &plot->y, dy);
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
