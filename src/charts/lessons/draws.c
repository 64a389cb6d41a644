#include "charts/lessons/draws.h"

#include "charts/model.h"
#include "engine/base/format.h"

#define TILE_GAP 4
#define LEAST_TILE_HEIGHT 23
#define TILE_SHARE 0.2 /* Of the plot's height. */

typedef struct {
    TuttiLayer layer;
    const guint32 *rows;
    guint n_drawn, n;
} Draws;

static gboolean
is_repeated(const Draws *self, guint draw)
{
    for (guint i = 0; i < self->n_drawn; i++)
        if (i != draw && self->rows[i] == self->rows[draw])
            return TRUE;
    return FALSE;
}

static void
draw_tile(const Draws *self, TuttiCanvas *canvas, guint draw, const TuttiBox *box)
{
    TuttiInk ink = self->layer.style.ink;
    gboolean is_drawn = draw < self->n_drawn, is_filled = is_drawn && is_repeated(self, draw);
    TuttiFigure number = tutti_format_count(self->rows[draw] + 1);
    TuttiText text = {number.text, box->width > 28 ? TUTTI_FONT_TITLE : TUTTI_FONT_SMALL_TITLE,
                      is_filled ? tutti_ink_on(tutti_ink_color(ink, canvas->dark), canvas->dark)
                                : TUTTI_INK_TEXT};

    tutti_canvas_trace_rounded(canvas, box, 5);
    tutti_canvas_set_ink(canvas, is_filled ? ink : TUTTI_INK_PAPER, 1);
    cairo_fill_preserve(canvas->cr);
    tutti_canvas_stroke(
        canvas, &(TuttiStyle){.ink = is_drawn ? ink : TUTTI_INK_FAINT, is_drawn ? 0 : 2}, 1.5);
    if (is_drawn)
        tutti_text_draw(&text, canvas, box->x + box->width / 2, box->y + box->height / 2, 0.5, 0.5);
}

static void
annotate(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Draws *self = (Draws *)layer;
    const TuttiBox *frame = &layer->plot->frame;
    /* Any wider, and tiles would seem to head the columns below. */
    double side = fmin(TILE_SHARE * frame->height, frame->width / (self->n + 1) - TILE_GAP);
    double height = fmax(side, LEAST_TILE_HEIGHT);
    double pitch = fmin(frame->width / self->n, height + TILE_GAP);
    double left = frame->x + (frame->width - pitch * self->n + TILE_GAP) / 2;

    for (guint i = 0; i < self->n; i++)
        draw_tile(self, canvas, i,
                  &(TuttiBox){left + i * pitch, frame->y + 1, pitch - TILE_GAP, height});
}

void
tutti_plot_add_draws(TuttiPlot *self, TuttiInk ink, const guint32 *rows, guint n_drawn, guint n)
{
    static const TuttiLayerClass class = {.annotate = annotate};
    Draws *layer = tutti_plot_add_layer(self, &class, sizeof *layer, &(TuttiStyle){.ink = ink}, 0);

    layer->rows = tutti_chart_copy(self->chart, rows, n, sizeof *rows);
    layer->n_drawn = n_drawn;
    layer->n = n;
}
