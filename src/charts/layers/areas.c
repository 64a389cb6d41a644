/* What sets an area of a plot apart: a tinted stretch of the x axis, and hatching over cells. */
#include "charts/model.h"

#define TINT 0.1
#define HATCH_PITCH 4
#define NAME_GAP 4

typedef struct {
    TuttiLayer layer;
    double from, to;
} Stretch;

typedef struct {
    TuttiLayer layer;
    guint n_x, n_y;
    const guint8 *marked;
} Hatching;

static TuttiBox
get_stretch_box(const Stretch *self)
{
    const TuttiPlot *plot = self->layer.plot;
    double left = fmax(tutti_scale_place_near(&plot->x, self->from), plot->frame.x);
    double right = fmin(tutti_scale_place_near(&plot->x, self->to), plot->x.end);

    return (TuttiBox){left, plot->frame.y, fmax(right - left, 0), plot->frame.height};
}

static void
draw_stretch(TuttiLayer *layer, TuttiCanvas *canvas)
{
    TuttiBox box = get_stretch_box((Stretch *)layer);

    cairo_rectangle(canvas->cr, box.x, box.y, box.width, box.height);
    tutti_canvas_set_ink(canvas, layer->style.ink, TINT);
    cairo_fill(canvas->cr);
}

/* The name may reach past a narrow stretch, though not past the plot. */
static void
name_stretch(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const TuttiBox *frame = &layer->plot->frame;
    TuttiBox box = get_stretch_box((Stretch *)layer);
    TuttiText text = {layer->style.label, TUTTI_FONT_VALUE, TUTTI_INK_TEXT};
    TuttiBox words = tutti_text_place(&text, box.x + box.width / 2, box.y + NAME_GAP, 0.5, 0);

    words.x = fmax(fmin(words.x, frame->x + frame->width - words.width), frame->x);
    if (box.width > 0 && tutti_canvas_claim(canvas, &words, frame))
        tutti_text_draw(&text, canvas, words.x, words.y, 0, 0);
}

void
tutti_plot_add_stretch(TuttiPlot *self, const TuttiStyle *style, double from, double to)
{
    static const TuttiLayerClass class = {draw_stretch, name_stretch};
    Stretch *layer = tutti_plot_add_layer(self, &class, sizeof *layer, style, 0);

    layer->from = from;
    layer->to = to;
}

static double
place_edge(const TuttiScale *scale, guint cell, guint n)
{
    return tutti_scale_place_near(scale,
                                  scale->axis.min + (scale->axis.max - scale->axis.min) * cell / n);
}

static void
draw_hatching(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Hatching *self = (Hatching *)layer;
    const TuttiPlot *plot = layer->plot;
    const TuttiBox *frame = &plot->frame;

    cairo_save(canvas->cr);
    for (guint row = 0; row < self->n_y; row++) {
        const guint8 *marked = self->marked + (gsize)row * self->n_x;
        double y = place_edge(&plot->y, row, self->n_y);

        for (guint first = 0, end; first < self->n_x; first = end + 1) {
            double x = place_edge(&plot->x, first, self->n_x);

            for (end = first; end < self->n_x && marked[end];)
                end++;
            if (end > first)
                cairo_rectangle(canvas->cr, x, y, place_edge(&plot->x, end, self->n_x) - x,
                                place_edge(&plot->y, row + 1, self->n_y) - y);
        }
    }
    cairo_clip(canvas->cr);
    for (int x = 0; x < frame->width + frame->height; x += HATCH_PITCH) {
        cairo_move_to(canvas->cr, frame->x + x, frame->y);
        cairo_rel_line_to(canvas->cr, -frame->height, frame->height);
    }
    tutti_canvas_stroke(canvas, &(TuttiStyle){.ink = layer->style.ink}, 1);
    cairo_restore(canvas->cr);
}

void
tutti_plot_add_hatching(TuttiPlot *self, const TuttiStyle *style, guint n_x, guint n_y,
                        const guint8 *marked)
{
    static const TuttiLayerClass class = {draw_hatching};
    Hatching *layer = tutti_plot_add_layer(self, &class, sizeof *layer, style, 0);

    layer->n_x = n_x;
    layer->n_y = n_y;
    layer->marked = tutti_chart_copy(self->chart, marked, n_x, n_y);
    tutti_chart_add_key(self->chart, &(TuttiStyle){style->label, style->ink, .variant = 1},
                        TUTTI_GLYPH_PATCH);
}
