#include "charts/bulk.h"

#define LEAST_PITCH 3.5

typedef struct {
    TuttiLayer layer;
    TuttiSegments segments;
} Segments;

/* Stroke i stands at i + 1. */
static gsize
count_before(const TuttiSegments *segments, double x)
{
    return (gsize)fmin(fmax(ceil(x - 1), 0), (double)segments->n);
}

static void
draw(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const TuttiSegments *segments = &((Segments *)layer)->segments;
    const TuttiPlot *plot = layer->plot;
    gsize first = count_before(segments, plot->x.from), end = count_before(segments, plot->x.to);
    double pitch = plot->frame.width / (double)MAX(end - first, 1);
    gsize stride = (gsize)ceil(LEAST_PITCH / pitch);
    double width = CLAMP(pitch * (double)stride / 4, 1.3, 5);

    /* Starting on a multiple keeps the same strokes in view while panning. */
    for (gsize i = first - first % stride; i < end; i += stride) {
        double x = tutti_scale_place_near(&plot->x, (double)i + 1);
        double from = segments->from != NULL ? segments->from[i] : segments->base;
        double top = tutti_scale_place_near(&plot->y, from);

        if (isfinite(from + segments->to[i]))
            cairo_rectangle(canvas->cr, x + (segments->side - 1) * width / 2, top, width,
                            tutti_scale_place_near(&plot->y, segments->to[i]) - top);
    }
    tutti_canvas_set_ink(canvas, layer->style.ink, layer->style.pale ? 0.4 : 0.9);
    cairo_fill(canvas->cr);
}

void
tutti_plot_add_segments(TuttiPlot *self, const TuttiSegments *segments)
{
    static const TuttiLayerClass class = {draw};
    Segments *layer = tutti_plot_add_layer(self, &class, sizeof *layer, &segments->style, 0);
    gsize n = segments->n;

    layer->segments = *segments;
    if (!segments->borrowed) {
        layer->segments.from = tutti_chart_copy(self->chart, segments->from, n, sizeof(double));
        layer->segments.to = tutti_chart_copy(self->chart, segments->to, n, sizeof(double));
    }
    tutti_scale_include_all(&self->x, NULL, n);
    tutti_layer_include(&layer->layer, 1, segments->to, n);
    if (segments->from != NULL)
        tutti_layer_include(&layer->layer, 1, segments->from, n);
    else
        tutti_scale_include(&self->y, segments->base);
    tutti_chart_add_key(self->chart, &layer->layer.style, TUTTI_GLYPH_PATCH);
}
