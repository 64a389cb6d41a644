#include "charts/bulk.h"
#include "charts/edges.h"

#define USUAL_THICKNESS 0.68
#define THICKEST 34
#define TEXT_GAP 7
#define DOT_RIM 5
#define NARROWEST_TEXT 130
#define CUT_ROOM 21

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

static gboolean
has_interval(const Bar *self)
{
    return self->lying && self->bar.interval[0] < self->bar.interval[1];
}

/* −1 or 1 where its end is cut off. */
static int
get_side(const Bar *self)
{
    return tutti_scale_side_of(self->along, self->bar.base + self->bar.value);
}

static double
place_along(const Bar *self, double value)
{
    return self->along->is_cut ? tutti_scale_place_marked(self->along, value)
                               : tutti_scale_place_near(self->along, value);
}

static TuttiBox
get_box(const Bar *self)
{
    double half = self->bar.dot ? 0 : get_thickness(self) / fabs(self->across->factor) / 2;
    double end = self->bar.base + self->bar.value;

    return orient(self, place_along(self, self->bar.dot ? end : self->bar.base),
                  place_along(self, end), tutti_scale_place_near(self->across, self->bar.at - half),
                  tutti_scale_place_near(self->across, self->bar.at + half));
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
    tutti_canvas_patch(canvas, &self->layer.style, &box);
}

static void
draw_interval(const Bar *self, TuttiCanvas *canvas, double y)
{
    const double *ends = self->bar.interval;
    double from = place_along(self, ends[0]), to = place_along(self, ends[1]);

    if (from == to && get_side(self) != 0)
        return;
    tutti_canvas_whisker(canvas, from, to, y);
    for (int end = 0; end < 2; end++)
        if (tutti_scale_side_of(self->along, ends[end]) != 0)
            tutti_edge_draw_arrow(self->layer.plot, canvas, TUTTI_INK_TEXT, 0, 2 * end - 1,
                                  end == 0 ? from : to, y);
}

/* A bar that is cut off is broken near its end. */
static void
draw_break(const Bar *self, TuttiCanvas *canvas, int side)
{
    double end = place_along(self, self->bar.base + self->bar.value);
    double at = tutti_scale_place_near(self->across, self->bar.at),
           half = get_thickness(self) / 2 + 1;
    TuttiBox gap = orient(self, end + copysign(1, side * self->along->factor),
                          end - copysign(7, side * self->along->factor), at - half, at + half);

    cairo_rectangle(canvas->cr, gap.x, gap.y, gap.width, gap.height);
    tutti_canvas_set_ink(canvas, TUTTI_INK_PAPER, 1);
    cairo_fill(canvas->cr);
    tutti_edge_draw_arrow(self->layer.plot, canvas, self->layer.style.ink, !self->lying, side,
                          self->lying ? end : at, self->lying ? at : end);
}

static void
draw(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Bar *self = (Bar *)layer;
    TuttiBox box = get_box(self);

    if (!self->bar.dot)
        draw_body(self, canvas);
    if (has_interval(self))
        draw_interval(self, canvas, box.y + box.height / 2);
    if (get_side(self) != 0)
        draw_break(self, canvas, get_side(self));
    else if (self->bar.dot)
        tutti_canvas_dot(canvas, &layer->style, box.x, box.y,
                         CLAMP(get_thickness(self) / 2, 1.5, 6), 1);
}

/* The room for its text across the bar. Thinner bars than usual stand side by side. */
static double
get_pitch(const Bar *self)
{
    return fabs(self->across->factor) *
           (self->bar.thickness < USUAL_THICKNESS ? self->bar.thickness : 1);
}

/* Crowded categories leave their values to the tooltips, but for those that are cut off. */
static gboolean
has_text(const Bar *self)
{
    return self->bar.text != NULL &&
           (get_pitch(self) >= tutti_font_height(TUTTI_FONT_SMALL) || get_side(self) != 0);
}

static TuttiText
get_text(const Bar *self)
{
    gboolean roomy = get_pitch(self) >= tutti_font_height(TUTTI_FONT_VALUE);
    TuttiText text = {self->bar.text, roomy ? TUTTI_FONT_VALUE : TUTTI_FONT_SMALL,
                      self->layer.style.pale ? TUTTI_INK_MUTED : TUTTI_INK_TEXT,
                      fmax(self->layer.plot->frame.width / 2 - 2 * TEXT_GAP, NARROWEST_TEXT)};

    tutti_text_fit(&text, get_pitch(self));
    return text;
}

/* With the name of its series where there is room, so that the colour need not tell it. */
static void
write_inside(const Bar *self, TuttiCanvas *canvas, const TuttiBox *box)
{
    const TuttiStyle *style = &self->layer.style;
    g_autofree char *named = g_strjoin(" · ", style->label, self->bar.text, NULL);
    const char *const choices[] = {named, style->label, self->bar.text};
    TuttiInk ink = tutti_ink_on(tutti_ink_color(style->ink, canvas->dark), canvas->dark);

    for (guint i = 0; i < G_N_ELEMENTS(choices); i++) {
        TuttiText text = {choices[i], TUTTI_FONT_VALUE, ink};
        TuttiBox words =
            tutti_text_place(&text, box->x + box->width / 2, box->y + box->height / 2, 0.5, 0.5);

        if (words.width + 6 <= box->width && words.height <= box->height + 2 &&
            tutti_canvas_claim(canvas, &words, &self->layer.plot->frame)) {
            tutti_text_draw(&text, canvas, words.x, words.y, 0, 0);
            return;
        }
    }
}

/* A text that the reference line would cross starts past that line. */
static void
write_beside(const Bar *self, TuttiCanvas *canvas, const TuttiBox *box)
{
    const TuttiPlot *plot = self->layer.plot;
    TuttiText text = get_text(self);
    double end = box->x + box->width + (self->bar.dot ? DOT_RIM : 0);
    gboolean past_whisker =
        has_interval(self) && tutti_scale_side_of(self->along, self->bar.interval[1]) == 0;
    double x = fmax(end, past_whisker ? place_along(self, self->bar.interval[1]) : end) + TEXT_GAP;
    double y = box->y + box->height / 2, line = tutti_scale_place(&plot->x, plot->upright_rule);
    gboolean crossed = line > x - 4 && line < x + tutti_text_width(&text) + 3;

    if (crossed && tutti_text_try_tag(&text, canvas, &plot->frame, line + TEXT_GAP, y, 0, 0.5))
        return;
    /* Where the bar runs out of the frame, the text lies on it. */
    if (!tutti_text_try_tag(&text, canvas, &plot->frame, x, y, 0, 0.5) && plot->x.is_cut)
        tutti_text_try_tag(&text, canvas, &plot->frame, plot->x.end - CUT_ROOM, y, 1, 0.5);
}

static void
annotate(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Bar *self = (Bar *)layer;
    TuttiBox box = get_box(self);

    if (has_text(self))
        (self->bar.text_inside ? write_inside : write_beside)(self, canvas, &box);
}

static void
measure(TuttiLayer *layer)
{
    const Bar *self = (Bar *)layer;
    TuttiText text;

    if (!has_text(self) || self->bar.text_inside || get_side(self) != 0)
        return;
    text = get_text(self);
    self->along->room = fmax(self->along->room, TEXT_GAP + DOT_RIM + 2 + tutti_text_width(&text));
}

static void
read_datum(const TuttiLayer *layer, gsize index, TuttiDatum *datum)
{
    const Bar *self = (Bar *)layer;

    datum->x = self->lying ? self->bar.value : self->bar.at;
    datum->y = self->lying ? self->bar.at : self->bar.value;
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
    layer->layer.link = bar->link;
    layer->bar = *bar;
    layer->bar.text = tutti_chart_copy_text(self->chart, bar->text);
    layer->bar.tip = tutti_chart_copy_text(self->chart, bar->tip);
    layer->bar.thickness = bar->thickness > 0 ? bar->thickness : USUAL_THICKNESS;
    layer->lying = self->y.axis.categories != NULL;
    layer->layer.is_named = layer->lying;
    layer->along = layer->lying ? &self->x : &self->y;
    layer->across = layer->lying ? &self->y : &self->x;

    tutti_scale_include(layer->across, bar->at - layer->bar.thickness / 2);
    tutti_scale_include(layer->across, bar->at + layer->bar.thickness / 2);
    tutti_layer_include(&layer->layer, !layer->lying, &(double){bar->base + bar->value}, 1);
    if (has_interval(layer))
        tutti_layer_include_interval(&layer->layer, 0, bar->interval);
    if (!bar->dot) {
        tutti_layer_include(&layer->layer, !layer->lying, &bar->base, 1);
        layer->along->axis.from_zero |= bar->base == 0;
    }
    layer->across->ruled |= bar->dot;
    tutti_chart_add_key(self->chart, &layer->layer.style,
                        bar->dot ? TUTTI_GLYPH_DOT : TUTTI_GLYPH_PATCH);
}
