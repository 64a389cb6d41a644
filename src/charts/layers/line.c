#include "charts/model.h"

/* Points fewer pixels than this from the last one drawn change nothing that is seen. */
#define LEAST_STEP 0.6

typedef struct {
    TuttiLayer layer;
    TuttiLine line;
} Line;

static void
fill_band(const Line *self, TuttiCanvas *canvas, gsize first, gsize end)
{
    const TuttiPlot *plot = self->layer.plot;

    for (gsize i = first; i < end; i++)
        cairo_line_to(canvas->cr, tutti_scale_place_near(&plot->x, tutti_value_at(self->line.x, i)),
                      tutti_scale_place_near(&plot->y, self->line.high[i]));
    for (gsize i = end; i > first; i--)
        cairo_line_to(canvas->cr,
                      tutti_scale_place_near(&plot->x, tutti_value_at(self->line.x, i - 1)),
                      tutti_scale_place_near(&plot->y, self->line.low[i - 1]));
    tutti_canvas_set_ink(canvas, self->layer.style.ink,
                         self->line.y != NULL || self->layer.style.pale ? 0.16 : 0.75);
    cairo_fill(canvas->cr);
}

static void
draw_band(const Line *self, TuttiCanvas *canvas)
{
    gsize first = 0;

    for (gsize i = 0; i <= self->line.n; i++) {
        if (i == self->line.n || !isfinite(self->line.low[i] + self->line.high[i])) {
            fill_band(self, canvas, first, i);
            first = i + 1;
        }
    }
}

static void
draw_stroke(const Line *self, TuttiCanvas *canvas)
{
    const TuttiPlot *plot = self->layer.plot;
    double least_step = LEAST_STEP / canvas->resolution, last_x = NAN, last_y = NAN;

    for (gsize i = 0; i < self->line.n; i++) {
        double x = tutti_scale_place(&plot->x, tutti_value_at(self->line.x, i));
        double y = tutti_scale_place(&plot->y, self->line.y[i]);

        if (fabs(x - last_x) + fabs(y - last_y) < least_step && i + 1 < self->line.n)
            continue;
        /* After a deep zoom nearly all of a long line lies to one side. */
        if (MAX(x, last_x) >= plot->x.start && MIN(x, last_x) <= plot->x.end)
            tutti_canvas_trace(canvas, &plot->frame, last_x, last_y, x, y);
        last_x = x;
        last_y = y;
    }
    tutti_canvas_stroke(canvas, &self->layer.style, self->layer.style.pale ? 1.3 : 2);
}

static void
draw(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Line *self = (Line *)layer;

    if (self->line.low != NULL && self->line.high != NULL)
        draw_band(self, canvas);
    if (self->line.y == NULL)
        return;
    draw_stroke(self, canvas);
    for (gsize i = 0; (self->line.dots || self->line.n == 1) && i < self->line.n; i++) {
        double x = tutti_scale_place(&layer->plot->x, tutti_value_at(self->line.x, i));
        double y = tutti_scale_place(&layer->plot->y, self->line.y[i]);

        if (tutti_box_contains(&layer->plot->frame, x, y, 5))
            tutti_canvas_dot(canvas, &layer->style, x, y, 3.6, 1);
    }
}

static const double *
get_heights(const Line *self)
{
    return self->line.y != NULL ? self->line.y : self->line.high;
}

static void
read_datum(const TuttiLayer *layer, gsize index, TuttiDatum *datum)
{
    const Line *self = (Line *)layer;

    datum->x = tutti_value_at(self->line.x, index);
    datum->y = get_heights(self)[index];
    if (self->line.low != NULL && self->line.high != NULL) {
        datum->low = self->line.low[index];
        datum->high = self->line.high[index];
    }
}

static gssize
find(const TuttiLayer *layer, double x, double y)
{
    const Line *self = (Line *)layer;

    return tutti_plot_find_point(layer->plot, self->line.n, self->line.x, get_heights(self), x, y);
}

static const double *
copy_heights(TuttiPlot *plot, const double *heights, gsize n)
{
    if (heights != NULL)
        tutti_scale_include_all(&plot->y, heights, n);
    return tutti_chart_copy(plot->chart, heights, n, sizeof *heights);
}

void
tutti_plot_add_line(TuttiPlot *self, const TuttiLine *line)
{
    static const TuttiLayerClass class = {draw, .read = read_datum, .find = find};
    TuttiGlyph stroke = line->dots ? TUTTI_GLYPH_LINE_WITH_DOT : TUTTI_GLYPH_LINE;
    Line *layer;

    if (line->n == 0)
        return;
    layer = tutti_plot_add_layer(self, &class, sizeof *layer, &line->style, line->n);
    layer->line = *line;
    layer->line.x = tutti_chart_copy(self->chart, line->x, line->n, sizeof(double));
    layer->line.y = copy_heights(self, line->y, line->n);
    layer->line.low = copy_heights(self, line->low, line->n);
    layer->line.high = copy_heights(self, line->high, line->n);
    tutti_scale_include_all(&self->x, line->x, line->n);
    tutti_chart_add_key(self->chart, &layer->layer.style,
                        line->y != NULL ? stroke : TUTTI_GLYPH_PATCH);
}
