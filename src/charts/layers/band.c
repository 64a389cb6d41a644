#include "charts/layers/band.h"

#include "charts/model.h"

typedef struct {
    TuttiLayer layer;
    TuttiPlotBand band;
} Band;

static void
draw(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const TuttiPlotBand *band = &((Band *)layer)->band;
    const TuttiPlot *plot = layer->plot;

    /* Up the left edge, and down the right one. */
    for (gsize step = 0; step < 2 * band->n; step++) {
        gsize i = MIN(step, 2 * band->n - 1 - step);

        cairo_line_to(
            canvas->cr,
            tutti_scale_place_near(&plot->x, step < band->n ? band->from[i] : band->to[i]),
            tutti_scale_place_near(&plot->y, band->y[i]));
    }
    tutti_canvas_set_ink(canvas, layer->style.ink, 0.16);
    cairo_fill(canvas->cr);
}

void
tutti_plot_add_band(TuttiPlot *self, const TuttiPlotBand *band)
{
    static const TuttiLayerClass class = {draw};
    Band *layer = tutti_plot_add_layer(self, &class, sizeof *layer, &band->style, 0);

    layer->band = *band;
    tutti_chart_add_key(self->chart, &layer->layer.style, TUTTI_GLYPH_PATCH);
}
