#include "charts/model.h"

#define USUAL_THICKNESS 0.68
#define THICKEST 34
#define TEXT_GAP 7
#define LEAST_TEXT_PITCH 14
#define LONGEST_TEXT 190

typedef struct {
    TuttiLayer layer;
    TuttiBar bar;
    gboolean lying;
    TuttiScale *along, *across;
} Bar;

/* A box from places along and across the bar. */
static TuttiBox
orient(const Bar *self, double along_from, double along_to, double across_from, double across_to)
{
    double along = fmin(along_from, along_to), length = fabs(along_to - along_from);
    double across = fmin(across_from, across_to), thickness = fabs(across_to - across_from);

    return self->lying ? (TuttiBox){along, across, length, thickness}
                       : (TuttiBox){across, along, thickness, length};
}

static double
get_thickness(const Bar *self)
{
    double thickness = self->bar.thickness * fabs(self->across->factor);

    return self->lying && self->bar.thickness >= USUAL_THICKNESS ? fmin(thickness, THICKEST)
                                                                 : thickness;
}

static TuttiBox
get_box(const Bar *self)
{
    double half = self->bar.dot ? 0 : get_thickness(self) / fabs(self->across->factor) / 2;
    double end = self->bar.base + self->bar.value;

    return orient(self, tutti_scale_place_near(self->along, self->bar.dot ? end : self->bar.base),
                  tutti_scale_place_near(self->along, end),
                  tutti_scale_place_near(self->across, self->bar.at - half),
                  tutti_scale_place_near(self->across, self->bar.at + half));
}

static gboolean
has_interval(const Bar *self)
{
    return self->bar.low < self->bar.high;
}

static void
fill(TuttiCanvas *canvas, TuttiBox box, double radius, TuttiInk ink, double alpha)
{
    if (radius > 0)
        tutti_canvas_trace_rounded(canvas, &box, radius);
    else
        cairo_rectangle(canvas->cr, box.x, box.y, box.width, box.height);
    tutti_canvas_set_ink(canvas, ink, alpha);
    cairo_fill(canvas->cr);
}

static void
draw_interval(const Bar *self, TuttiCanvas *canvas)
{
    double low = tutti_scale_place_near(self->along, self->bar.low);
    double high = tutti_scale_place_near(self->along, self->bar.high);
    double at = tutti_scale_place_near(self->across, self->bar.at);
    double cap = fmin(get_thickness(self) / 4, 4);

    if (self->bar.dot) {
        fill(canvas, orient(self, low, high, at - cap * 0.7, at + cap * 0.7), 3,
             self->layer.style.ink, 0.35);
        return;
    }
    fill(canvas, orient(self, low, high, at - 0.6, at + 0.6), 0, TUTTI_INK_TEXT, 1);
    fill(canvas, orient(self, low - 0.6, low + 0.6, at - cap, at + cap), 0, TUTTI_INK_TEXT, 1);
    fill(canvas, orient(self, high - 0.6, high + 0.6, at - cap, at + cap), 0, TUTTI_INK_TEXT, 1);
}

static void
draw_body(const Bar *self, TuttiCanvas *canvas)
{
    TuttiBox box = get_box(self);

    /* Neighbours are parted by a thin gap, and the smallest bar is still seen. */
    if (box.width > 4) {
        box.x += 0.5;
        box.width -= 1;
    }
    if (self->bar.value != 0 && self->lying)
        box.width = fmax(box.width, 1);
    if (self->bar.value != 0 && !self->lying && box.height < 1.5) {
        box.y -= 1.5 - box.height;
        box.height = 1.5;
    }
    fill(canvas, box, fmin(box.width, box.height) > 5 ? 2.5 : 0, self->layer.style.ink,
         self->layer.style.pale ? 0.4 : 1);
}

static void
draw(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Bar *self = (Bar *)layer;
    TuttiBox box = get_box(self);

    if (!self->bar.dot)
        draw_body(self, canvas);
    else if (self->lying && get_thickness(self) > 4)
        fill(canvas, (TuttiBox){layer->plot->frame.x, floor(box.y), layer->plot->frame.width, 1}, 0,
             TUTTI_INK_GRID, 1);
    if (has_interval(self))
        draw_interval(self, canvas);
    if (self->bar.dot)
        tutti_canvas_dot(canvas, &layer->style, box.x, box.y,
                         CLAMP(get_thickness(self) / 2, 1.5, 6), 1);
}

/* Crowded categories leave their values to the tooltips. */
static gboolean
has_text(const Bar *self)
{
    return self->bar.text != NULL &&
           (self->across->n_categories == 0 || fabs(self->across->factor) >= LEAST_TEXT_PITCH);
}

static TuttiText
get_text(const Bar *self)
{
    return (TuttiText){self->bar.text, TUTTI_FONT_VALUE,
                       self->layer.style.pale ? TUTTI_INK_MUTED : TUTTI_INK_TEXT,
                       self->lying ? LONGEST_TEXT : 0};
}

static void
write_inside(const Bar *self, TuttiCanvas *canvas, const TuttiBox *box)
{
    TuttiText text = get_text(self);
    TuttiBox words =
        tutti_text_place(&text, box->x + box->width / 2, box->y + box->height / 2, 0.5, 0.5);
    TuttiColor color = tutti_ink_color(self->layer.style.ink, canvas->dark);

    text.ink = self->layer.style.pale ? TUTTI_INK_TEXT : tutti_ink_on(color, canvas->dark);
    if (words.width + 6 <= box->width && words.height <= box->height + 2 &&
        tutti_canvas_claim(canvas, &words, &self->layer.plot->frame))
        tutti_text_draw(&text, canvas, words.x, words.y, 0, 0);
}

static void
annotate(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Bar *self = (Bar *)layer;
    const TuttiBox *frame = &layer->plot->frame;
    TuttiBox box = get_box(self);
    TuttiText text = get_text(self);
    double rim = self->bar.dot ? 5 : 0;
    double reach = has_interval(self) ? tutti_scale_place_near(self->along, self->bar.high) : NAN;

    if (self->bar.has_row && (gssize)self->bar.row == layer->plot->chart->row &&
        tutti_box_contains(frame, box.x, box.y, 1)) {
        tutti_canvas_trace_rounded(canvas, &box, 2.5);
        tutti_canvas_stroke(canvas, &(TuttiStyle){.ink = TUTTI_INK_TEXT}, 2);
    }
    if (!has_text(self))
        return;
    if (self->bar.text_inside)
        write_inside(self, canvas, &box);
    else if (self->lying)
        tutti_text_try_tag(&text, canvas, frame, fmax(box.x + box.width + rim, reach) + TEXT_GAP,
                           box.y + box.height / 2, 0, 0.5);
    else
        tutti_text_try_tag(&text, canvas, frame, box.x + box.width / 2,
                           fmin(box.y - rim, reach) - 3, 0.5, 1);
}

static void
measure(TuttiLayer *layer)
{
    const Bar *self = (Bar *)layer;
    TuttiText text = get_text(self);

    if (!has_text(self) || self->bar.text_inside)
        return;
    self->along->room =
        fmax(self->along->room, TEXT_GAP + 7 + (self->lying ? tutti_text_width(&text) : 10));
}

static void
read_datum(const TuttiLayer *layer, gsize index, TuttiDatum *datum)
{
    const Bar *self = (Bar *)layer;

    datum->x = self->lying ? self->bar.value : self->bar.at;
    datum->y = self->lying ? self->bar.at : self->bar.value;
    if (has_interval(self)) {
        datum->low = self->bar.low;
        datum->high = self->bar.high;
    }
    datum->row = self->bar.has_row ? (gssize)self->bar.row : -1;
    datum->tip = self->bar.tip;
    datum->area = get_box(self);
}

void
tutti_plot_add_bar(TuttiPlot *self, const TuttiBar *bar)
{
    static const TuttiLayerClass class = {draw, annotate, measure, .read = read_datum};
    Bar *layer;

    if (!isfinite(bar->at + bar->base + bar->value))
        return;
    /* An empty piece of a stack is no datum, though it may carry a text. */
    layer = tutti_plot_add_layer(self, &class, sizeof *layer, &bar->style,
                                 bar->value == 0 && bar->base != 0 ? 0 : 1);
    layer->bar = *bar;
    layer->bar.text = tutti_chart_copy_text(self->chart, bar->text);
    layer->bar.tip = tutti_chart_copy_text(self->chart, bar->tip);
    layer->bar.thickness = bar->thickness > 0 ? bar->thickness : USUAL_THICKNESS;
    layer->lying = self->y.axis.categories != NULL;
    layer->along = layer->lying ? &self->x : &self->y;
    layer->across = layer->lying ? &self->y : &self->x;

    tutti_scale_include(layer->across, bar->at - layer->bar.thickness / 2);
    tutti_scale_include(layer->across, bar->at + layer->bar.thickness / 2);
    tutti_scale_include(layer->along, bar->base + bar->value);
    if (!bar->dot) {
        tutti_scale_include(layer->along, bar->base);
        layer->along->axis.from_zero |= bar->base == 0;
    }
    if (has_interval(layer))
        tutti_scale_include_all(layer->along, (double[]){bar->low, bar->high}, 2);
    tutti_chart_add_key(self->chart, &layer->layer.style,
                        bar->dot ? TUTTI_GLYPH_DOT : TUTTI_GLYPH_PATCH);
}
