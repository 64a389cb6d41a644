/* The strokes, dots and words that every layer is made of. Places are in the chart's units, of
 * which there are 96 to the inch. */
#pragma once

#include "charts/plot.h"

typedef cairo_rectangle_t TuttiBox;

typedef struct {
    cairo_t *cr;
    gboolean dark;
    double resolution; /* Pixels to the unit, for what is drawn as an image. */
    GArray *taken;     /* TuttiBox: where words already stand. */
} TuttiCanvas;

void tutti_canvas_init(TuttiCanvas *self, cairo_t *cr, gboolean dark);
void tutti_canvas_clear(TuttiCanvas *self);

void tutti_canvas_set_color(TuttiCanvas *self, TuttiColor color, double alpha);
void tutti_canvas_set_ink(TuttiCanvas *self, TuttiInk ink, double alpha);

/* Strokes the current path in a style's ink and dash. */
void tutti_canvas_stroke(TuttiCanvas *self, const TuttiStyle *style, double width);

/* Adds the part of a segment that is near `frame` to the path: cairo's coordinates wrap around. */
void tutti_canvas_trace(TuttiCanvas *self, const TuttiBox *frame, double x0, double y0, double x1,
                        double y1);
void tutti_canvas_trace_rounded(TuttiCanvas *self, const TuttiBox *box, double radius);

void tutti_canvas_patch(TuttiCanvas *self, const TuttiStyle *style, const TuttiBox *box);
void tutti_canvas_shape(TuttiCanvas *self, const TuttiStyle *style, double x, double y,
                        double radius, double alpha);
/* A shape on the paper. */
void tutti_canvas_dot(TuttiCanvas *self, const TuttiStyle *style, double x, double y, double radius,
                      double alpha);
/* A level line with a cap at each end. */
void tutti_canvas_whisker(TuttiCanvas *self, double from, double to, double y);
void tutti_canvas_ring(TuttiCanvas *self, TuttiInk ink, double x, double y, double radius);

/* The middle of the nearest pixel, where a thin line is sharp. */
static inline double
tutti_snap(double place)
{
    return floor(place) + 0.5;
}

/* Stretches an image over `box`, and releases it. */
void tutti_canvas_paint(TuttiCanvas *self, cairo_surface_t *image, const TuttiBox *box,
                        cairo_filter_t filter);

/* Takes `box` for some words, unless it leaves `bounds` or others stand there. */
gboolean tutti_canvas_claim(TuttiCanvas *self, const TuttiBox *box, const TuttiBox *bounds);

static inline gboolean
tutti_box_contains(const TuttiBox *self, double x, double y, double margin)
{
    return x >= self->x - margin && x <= self->x + self->width + margin && y >= self->y - margin &&
           y <= self->y + self->height + margin;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiCanvas, tutti_canvas_clear)
