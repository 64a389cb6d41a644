/* Many small dots as one image of a plot's frame, which is far quicker than cairo's arcs. */
#pragma once

#include "charts/model.h"

typedef struct {
    int width, height;
    double resolution;
    /* A value's pixel is (value − origin) × factor. */
    double x_origin, x_factor, y_origin, y_factor;
    const TuttiBox *frame;
    guint32 *pixels; /* Counts of points, or colours. */
} TuttiRaster;

void tutti_raster_init(TuttiRaster *self, const TuttiPlot *plot, const TuttiCanvas *canvas);
void tutti_raster_clear(TuttiRaster *self);

static inline void
tutti_raster_count(TuttiRaster *self, double x, double y, guint32 count)
{
    double column = (x - self->x_origin) * self->x_factor;
    double row = (y - self->y_origin) * self->y_factor;

    if (column >= 0 && column < self->width && row >= 0 && row < self->height)
        self->pixels[(gsize)(int)row * self->width + (int)column] += count;
}

/* Paints the counts: a lone point as a plain dot, and crowds ever deeper. */
void tutti_raster_paint_density(TuttiRaster *self, TuttiCanvas *canvas, const TuttiStyle *style);

/* `color` is from tutti_color_pack(), and `radius` in the chart's units. */
void tutti_raster_blend_dot(TuttiRaster *self, double x, double y, double radius, guint32 color);
void tutti_raster_paint_dots(TuttiRaster *self, TuttiCanvas *canvas);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiRaster, tutti_raster_clear)
