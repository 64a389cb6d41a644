#include "charts/edges.h"

#include <glib/gi18n-lib.h>

#define ARROW 5.0
#define WORDS_GAP 12
/* More arrowheads than this along an edge would merge. */
#define MOST_ARROWS 300

typedef struct {
    gsize n_dots;
    double farthest, x, y;
    gboolean in_corner; /* The farthest is beyond the other axis too. */
} Beyond;

/* Which way the edge lies in the drawing. */
static double
get_direction(const TuttiPlot *plot, int axis, int side)
{
    return side * copysign(1, axis == 0 ? plot->x.factor : plot->y.factor);
}

void
tutti_edge_draw_arrow(const TuttiPlot *plot, TuttiCanvas *canvas, TuttiInk ink, int axis, int side,
                      double x, double y)
{
    double reach = ARROW * get_direction(plot, axis, side);

    cairo_save(canvas->cr);
    cairo_translate(canvas->cr, x, y);
    cairo_rotate(canvas->cr, axis * G_PI_2);
    cairo_move_to(canvas->cr, reach, 0);
    cairo_line_to(canvas->cr, -reach, -ARROW);
    cairo_line_to(canvas->cr, -reach / 2, 0);
    cairo_line_to(canvas->cr, -reach, ARROW);
    cairo_close_path(canvas->cr);
    tutti_canvas_set_ink(canvas, TUTTI_INK_PAPER, 1);
    cairo_set_line_width(canvas->cr, 2);
    cairo_stroke_preserve(canvas->cr);
    tutti_canvas_set_ink(canvas, ink, 1);
    cairo_fill(canvas->cr);
    cairo_restore(canvas->cr);
}

void
tutti_edge_write(const TuttiPlot *plot, TuttiCanvas *canvas, const char *words, int axis, int side,
                 double x, double y)
{
    const TuttiBox *frame = &plot->frame;
    double direction = get_direction(plot, axis, side);
    TuttiText text = {words, frame->width < 220 ? TUTTI_FONT_SMALL : TUTTI_FONT_VALUE,
                      TUTTI_INK_TEXT, frame->width};
    TuttiBox box =
        axis == 0 ? tutti_text_place(&text, x - direction * WORDS_GAP, y, direction > 0, 0.5)
                  : tutti_text_place(&text, x, y - direction * (ARROW + 2), 0.5, direction > 0);

    box.x = fmax(fmin(box.x, frame->x + frame->width - box.width), frame->x);
    box.y = fmax(fmin(box.y, frame->y + frame->height - box.height), frame->y);
    /* Where other words stand there, the lines below and above are tried. */
    for (int line = 0; line > -3; line = (line <= 0) - line)
        if (tutti_text_try_tag(&text, canvas, frame, box.x, box.y + line * (box.height + 1), 0, 0))
            return;
}

static void
mark_layer(const TuttiLayer *layer, TuttiCanvas *canvas, int axis, Beyond sides[2])
{
    const TuttiPlot *plot = layer->plot;
    const TuttiScale *scale = axis == 0 ? &plot->x : &plot->y;
    const double *values = layer->values[axis];
    guint n_arrows = 0;

    for (gsize i = 0; values != NULL && i < layer->n_data; i++) {
        int side = tutti_scale_side_of(scale, values[i]);
        Beyond *beyond = &sides[side > 0];
        gboolean in_corner;
        TuttiDatum datum;

        if (side == 0)
            continue;
        tutti_layer_read(layer, i, &datum);
        if (!tutti_box_contains(&plot->frame, datum.area.x, datum.area.y, 1))
            continue;
        in_corner = tutti_scale_side_of(axis == 0 ? &plot->y : &plot->x,
                                        axis == 0 ? datum.y : datum.x) != 0;
        if ((axis == 0 || !in_corner) && n_arrows++ < MOST_ARROWS)
            tutti_edge_draw_arrow(plot, canvas, layer->style.ink, axis, side, datum.area.x,
                                  datum.area.y);
        beyond->n_dots += layer->has_dots;
        if (!(side * values[i] <= side * beyond->farthest))
            *beyond = (Beyond){beyond->n_dots, values[i], datum.area.x, datum.area.y, in_corner};
    }
}

static char *
describe(const Beyond *beyond, TuttiUnit unit, int side)
{
    TuttiFigure farthest = tutti_unit_format(unit, beyond->farthest);

    if (beyond->n_dots < 2)
        return g_strdup(farthest.text);
    /* Translators: in these two, a number of dots beyond a chart's edge, and the farthest. */
    return g_strdup_printf(side > 0 ? _("%1$s more, up to %2$s") : _("%1$s more, down to %2$s"),
                           tutti_format_count(beyond->n_dots).text, farthest.text);
}

void
tutti_edges_draw(const TuttiPlot *plot, TuttiCanvas *canvas)
{
    static const char *const arrows[] = {"← ", "→ ", "↓ ", "↑ "};
    Beyond edges[2][2] = {{{.farthest = NAN}, {.farthest = NAN}},
                          {{.farthest = NAN}, {.farthest = NAN}}};

    for (int axis = 0; axis < 2; axis++)
        for (guint i = 0; (axis == 0 ? plot->x : plot->y).is_cut && i < plot->layers->len; i++)
            mark_layer(plot->layers->pdata[i], canvas, axis, edges[axis]);
    for (int edge = 0; edge < 4; edge++) {
        int axis = edge / 2, side = edge % 2 == 0 ? -1 : 1;
        const Beyond *beyond = &edges[axis][side > 0];
        g_autofree char *words = NULL, *named = NULL;

        if (isnan(beyond->farthest))
            continue;
        words = describe(beyond, (axis == 0 ? plot->x : plot->y).axis.unit, side);
        named = g_strconcat(beyond->in_corner ? arrows[edge] : "", words, NULL);
        tutti_edge_write(plot, canvas, named, axis, side, beyond->x, beyond->y);
    }
}
