#include "charts/bulk.h"

/* Points fewer pixels than this from the last one drawn change nothing that is seen. */
#define LEAST_STEP 0.6
#define MARK_PITCH 130

typedef struct {
    TuttiLayer layer;
    TuttiLine line;
} Line;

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
    tutti_canvas_stroke(canvas, &self->layer.style, 2);
}

/* Each variant starts further on, so that the marks of lines that run together stay apart. */
static void
draw_marks(const Line *self, TuttiCanvas *canvas)
{
    const TuttiPlot *plot = self->layer.plot;
    double ahead = MARK_PITCH * fmod(0.4 + 0.382 * self->layer.style.variant, 1);

    for (gsize i = 1; i < self->line.n; i++) {
        double x = tutti_scale_place(&plot->x, tutti_value_at(self->line.x, i - 1));
        double y = tutti_scale_place(&plot->y, self->line.y[i - 1]);
        double dx = tutti_scale_place(&plot->x, tutti_value_at(self->line.x, i)) - x;
        double dy = tutti_scale_place(&plot->y, self->line.y[i]) - y;
        double length = hypot(dx, dy);

        if (ahead < length) {
            x += dx * ahead / length;
            y += dy * ahead / length;
            if (tutti_box_contains(&plot->frame, x, y, 5))
                tutti_canvas_dot(canvas, &self->layer.style, x, y, 3.6, 1);
        }
        ahead = ahead < length ? fmax(ahead + MARK_PITCH - length, 0) : ahead - length;
    }
}

static void
draw(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Line *self = (Line *)layer;

    draw_stroke(self, canvas);
    if (self->line.marked)
        draw_marks(self, canvas);
    for (gsize i = 0; (self->line.dots || self->line.n == 1) && i < self->line.n; i++) {
        double x = tutti_scale_place(&layer->plot->x, tutti_value_at(self->line.x, i));
        double y = tutti_scale_place(&layer->plot->y, self->line.y[i]);

        if (tutti_box_contains(&layer->plot->frame, x, y, 5))
            tutti_canvas_dot(canvas, &layer->style, x, y, 3.6, 1);
    }
}

static void
read_datum(const TuttiLayer *layer, gsize index, TuttiDatum *datum)
{
    const Line *self = (Line *)layer;

    datum->x = tutti_value_at(self->line.x, index);
    datum->y = self->line.y[index];
    if (self->line.values != NULL) {
        datum->value = self->line.values[index];
        datum->value_title = self->line.value_title;
    }
}

static gssize
find(const TuttiLayer *layer, double x, double y)
{
    const Line *self = (Line *)layer;

    return tutti_plot_find_point(layer->plot, self->line.n, self->line.x, self->line.y, x, y);
}

void
tutti_plot_add_line(TuttiPlot *self, const TuttiLine *line)
{
    static const TuttiLayerClass class = {draw, .read = read_datum, .find = find};
    TuttiGlyph glyph = line->dots || line->marked ? TUTTI_GLYPH_LINE_WITH_DOT : TUTTI_GLYPH_LINE;
    Line *layer;

    if (line->n == 0)
        return;
    layer = tutti_plot_add_layer(self, &class, sizeof *layer, &line->style, line->n);
    layer->line = *line;
    layer->line.x = tutti_chart_copy(self->chart, line->x, line->n, sizeof(double));
    layer->line.y = tutti_chart_copy(self->chart, line->y, line->n, sizeof(double));
    layer->line.values = tutti_chart_copy(self->chart, line->values, line->n, sizeof(double));
    layer->line.value_title = tutti_chart_copy_text(self->chart, line->value_title);
    layer->layer.values[1] = layer->line.y;
    tutti_layer_include(&layer->layer, 1, line->y, line->n);
    tutti_scale_include_all(&self->x, line->x, line->n);
    tutti_chart_add_key(self->chart, &layer->layer.style, glyph);
}
