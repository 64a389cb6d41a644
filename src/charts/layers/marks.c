/* What points things out: reference lines, callouts, and the constant's knob. */
#include "charts/bulk.h"
#include "charts/edges.h"

#define TAG_GAP 6

typedef struct {
    TuttiLayer layer;
    TuttiPlotRule rule;
} Rule;

typedef struct {
    TuttiLayer layer;
    TuttiCallout callout;
} Callout;

typedef struct {
    TuttiLayer layer;
    TuttiHandle handle;
} Handle;

/* Tries each corner and side of a place in turn, `gap` away from it. `first_share` is of the width
 * of the text. */
static void
tag_place(const TuttiPlot *plot, TuttiCanvas *canvas, TuttiText text, double x, double y,
          double gap, double first_share)
{
    const double shares[][2] = {{first_share, 1}, {0, 1}, {1, 1}, {0.5, 0}, {0, 0}, {1, 0}};

    text.max_width = plot->frame.width - 2 * TAG_GAP;
    for (guint i = 0; i < G_N_ELEMENTS(shares); i++)
        if (tutti_text_try_tag(&text, canvas, &plot->frame, x + (0.5 - shares[i][0]) * gap,
                               y + (1 - 2 * shares[i][1]) * gap, shares[i][0], shares[i][1]))
            return;
    tutti_text_try_tag(&text, canvas, &plot->frame, plot->frame.x + plot->frame.width / 2,
                       plot->frame.y, 0.5, 0);
}

static void
draw_rule(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const TuttiPlotRule *rule = &((Rule *)layer)->rule;
    const TuttiScale *x = &layer->plot->x, *y = &layer->plot->y;
    double ends[2][2] = {{x->start, y->start}, {x->end, y->end}};

    if (rule->direction == TUTTI_RULE_VERTICAL) {
        ends[0][0] = ends[1][0] = tutti_snap(tutti_scale_place(x, rule->at));
    } else if (rule->direction == TUTTI_RULE_HORIZONTAL) {
        ends[0][1] = ends[1][1] = tutti_snap(tutti_scale_place(y, rule->at));
    } else {
        ends[0][1] = tutti_scale_place(y, x->from);
        ends[1][1] = tutti_scale_place(y, x->to);
    }
    tutti_canvas_trace(canvas, &layer->plot->frame, ends[0][0], ends[0][1], ends[1][0], ends[1][1]);
    tutti_canvas_stroke(canvas, &layer->style, 1.3);
}

/* FALSE where the rule is not cut off. */
static gboolean
mark_rule_at_edge(const TuttiLayer *layer, TuttiCanvas *canvas)
{
    const TuttiPlotRule *rule = &((const Rule *)layer)->rule;
    const TuttiBox *frame = &layer->plot->frame;
    int axis = rule->direction == TUTTI_RULE_VERTICAL ? 0 : 1;
    const TuttiScale *scale = tutti_plot_get_scale(layer->plot, axis);
    int side = tutti_scale_side_of(scale, rule->at);
    double place[] = {frame->x + frame->width / 2, frame->y + frame->height / 2};

    if (side == 0 || rule->direction == TUTTI_RULE_DIAGONAL)
        return FALSE;
    place[axis] = tutti_scale_place_marked(scale, rule->at);
    tutti_edge_draw_arrow(layer->plot, canvas, layer->style.ink, axis, side, place[0], place[1]);
    tutti_edge_write(layer->plot, canvas,
                     layer->style.label != NULL ? layer->style.label
                                                : tutti_scale_format(scale, rule->at).text,
                     axis, side, place[0], place[1]);
    return TRUE;
}

static void
annotate_rule(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const TuttiPlotRule *rule = &((Rule *)layer)->rule;
    const TuttiPlot *plot = layer->plot;
    const TuttiBox *frame = &plot->frame;
    TuttiText text = {rule->text, TUTTI_FONT_TICK, TUTTI_INK_MUTED, frame->width - 2 * TAG_GAP};

    if (mark_rule_at_edge(layer, canvas))
        return;
    /* Each end of the line is tried, on each of its sides. */
    for (int attempt = 0; text.string != NULL && attempt < 4; attempt++) {
        double end = attempt < 2 ? 1 : 0, side = attempt % 2 == 0 ? 1 : 0;
        double x = frame->x + TAG_GAP + end * (frame->width - 2 * TAG_GAP);
        gboolean written;

        if (rule->direction == TUTTI_RULE_VERTICAL)
            written =
                tutti_text_try_tag(&text, canvas, frame,
                                   tutti_scale_place(&plot->x, rule->at) + (2 * side - 1) * TAG_GAP,
                                   frame->y + (1 - end) * frame->height, 1 - side, 1 - end);
        else
            written = tutti_text_try_tag(&text, canvas, frame, x,
                                         tutti_scale_place(&plot->y, rule->at) + (1 - 2 * side) * 3,
                                         end, side);
        if (written)
            return;
    }
}

void
tutti_plot_add_rule(TuttiPlot *self, const TuttiPlotRule *rule)
{
    static const TuttiLayerClass class = {draw_rule, annotate_rule};
    Rule *layer;

    if (!isfinite(rule->at))
        return;
    layer = tutti_plot_add_layer(self, &class, sizeof *layer, &rule->style, 0);
    layer->rule = *rule;
    layer->rule.text = tutti_chart_copy_text(self->chart, rule->text);
    if (rule->direction == TUTTI_RULE_VERTICAL)
        self->upright_rule = rule->at;
    if (rule->direction != TUTTI_RULE_DIAGONAL)
        tutti_layer_include(&layer->layer, rule->direction == TUTTI_RULE_VERTICAL ? 0 : 1,
                            &rule->at, 1);
    tutti_chart_add_key(self->chart, &layer->layer.style, TUTTI_GLYPH_LINE);
}

static void
write_on_place(const TuttiPlot *plot, TuttiCanvas *canvas, TuttiText text, double x, double y)
{
    const TuttiBox *frame = &plot->frame;
    double reach;

    text.max_width = frame->width / 4;
    reach = tutti_text_width(&text) / 2 + TAG_GAP;
    tutti_text_try_tag(&text, canvas, frame,
                       CLAMP(x, frame->x + reach, frame->x + frame->width - reach), y, 0.5, 0.5);
}

static void
annotate_callout(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const TuttiCallout *callout = &((Callout *)layer)->callout;
    double x = tutti_scale_place(&layer->plot->x, callout->x);
    double y = tutti_scale_place(&layer->plot->y, callout->y);
    TuttiText text = {callout->text, TUTTI_FONT_VALUE, TUTTI_INK_TEXT};

    if (!tutti_box_contains(&layer->plot->frame, x, y, 1))
        return;
    if (callout->bare) {
        write_on_place(layer->plot, canvas, text, x, y);
        return;
    }
    tutti_canvas_ring(canvas, layer->style.ink, x, y, 4.5);
    tag_place(layer->plot, canvas, text, x, y, 10, 0.5);
}

static void
read_callout(const TuttiLayer *layer, gsize index, TuttiDatum *datum)
{
    const TuttiCallout *callout = &((Callout *)layer)->callout;

    datum->x = callout->x;
    datum->y = callout->y;
    if (datum->label == NULL)
        datum->label = callout->text;
}

void
tutti_plot_add_callout(TuttiPlot *self, const TuttiCallout *callout)
{
    static const TuttiLayerClass class = {.annotate = annotate_callout, .read = read_callout};
    Callout *layer;

    if (!isfinite(callout->x + callout->y))
        return;
    layer = tutti_plot_add_layer(self, &class, sizeof *layer, &callout->style, !callout->bare);
    layer->callout = *callout;
    layer->callout.text = tutti_chart_copy_text(self->chart, callout->text);
    tutti_scale_include(&self->x, callout->x);
    tutti_scale_include(&self->y, callout->y);
}

static void
annotate_handle(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const TuttiHandle *handle = &((Handle *)layer)->handle;
    const TuttiPlot *plot = layer->plot;
    double constant = tutti_chart_get_constant(plot->chart);
    double x = tutti_scale_place(&plot->x, constant);
    double y = tutti_scale_place_marked(&plot->y, handle->height(handle->data, constant));
    g_autofree char *words = handle->describe(handle->data, constant);

    if (!tutti_box_contains(&plot->frame, x, y, 1))
        return;
    tutti_canvas_trace(canvas, &plot->frame, x, y, x, plot->y.start);
    tutti_canvas_stroke(canvas, &layer->style, 1.3);
    tutti_canvas_dot(canvas, &(TuttiStyle){.ink = layer->style.ink, .pale = TRUE}, x, y, 12, 0.5);
    tutti_canvas_dot(canvas, &layer->style, x, y, 6.5, 1);
    tag_place(plot, canvas, (TuttiText){words, TUTTI_FONT_HEADING, TUTTI_INK_TEXT}, x, y, 16,
              x > plot->frame.x + plot->frame.width / 2 ? 1 : 0);
}

void
tutti_plot_add_handle(TuttiPlot *self, const TuttiHandle *handle)
{
    static const TuttiLayerClass class = {.annotate = annotate_handle};
    Handle *layer = tutti_plot_add_layer(self, &class, sizeof *layer, &handle->style, 0);

    layer->handle = *handle;
    self->chart->handle_plot = self;
    self->chart->natural_constant = handle->natural;
    tutti_chart_add_key(self->chart, &layer->layer.style, TUTTI_GLYPH_DOT);
}
