#include "charts/layers/tree.h"

#include "charts/model.h"

#include <glib/gi18n-lib.h>

#define USUAL_COLUMNS 8
#define LEAST_REACH 0.9
#define WIDEST 230
#define BOX_HEIGHT 40
#define ONE_LINE_BELOW 28
#define BOX_GAP 8
#define PADDING 5
#define PITCH 66
#define CLOSEST_PITCH 56
#define USUAL_LEVELS 4
#define STRONGEST 0.42

typedef struct {
    TuttiLayer layer;
    const TuttiTreeBox *boxes;
    double *x, *room; /* In columns: each box's middle, and how wide it may be. */
} Tree;

static TuttiBox
get_box(const Tree *self, gsize index)
{
    const TuttiPlot *plot = self->layer.plot;
    const TuttiTreeBox *box = &self->boxes[index];
    double pitch = fabs(plot->y.factor), height = fmin(BOX_HEIGHT, pitch * 0.68);
    double words = fmax(tutti_text_width(&(TuttiText){box->heading, TUTTI_FONT_VALUE}),
                        tutti_text_width(&(TuttiText){box->detail, TUTTI_FONT_TICK}));
    double room = self->room[index] * plot->x.factor;
    double width = fmin(fmin(words + 4 * PADDING, WIDEST), fmax(room - BOX_GAP, 0.8 * room));

    return (TuttiBox){tutti_scale_place(&plot->x, self->x[index]) - width / 2,
                      tutti_scale_place(&plot->y, box->depth) - height / 2, width, height};
}

static gboolean
is_near_view(const TuttiPlot *plot, const TuttiBox *box)
{
    return tutti_box_contains(&plot->frame, box->x, box->y,
                              fmax(plot->frame.width, plot->frame.height));
}

static void
draw_edge(const Tree *self, TuttiCanvas *canvas, gsize index)
{
    const TuttiTreeBox *box = &self->boxes[index];
    TuttiBox from = get_box(self, box->parent), to = get_box(self, index);

    tutti_canvas_trace(canvas, &self->layer.plot->frame, from.x + from.width / 2,
                       from.y + from.height, to.x + to.width / 2, to.y);
    tutti_canvas_stroke(canvas,
                        &(TuttiStyle){.ink = box->is_marked ? TUTTI_INK_TEXT : TUTTI_INK_FAINT},
                        box->is_marked ? 2.6 : 1.2);
}

static void
write_line(TuttiCanvas *canvas, const TuttiBox *area, TuttiText text, double y)
{
    if (area->height < 13 || tutti_text_width(&text) + 1 > area->width - PADDING)
        text.font = TUTTI_FONT_SMALL;
    text.max_width = area->width - PADDING;
    if (area->height >= 8 && area->width >= 20)
        tutti_text_draw(&text, canvas, area->x + area->width / 2, area->y + y * area->height, 0.5,
                        0.5);
}

static void
draw_box(const TuttiTreeBox *box, TuttiCanvas *canvas, const TuttiBox *area)
{
    TuttiColor color = tutti_ramp_color(STRONGEST * box->level, canvas->dark);
    gboolean two_lines = area->height >= ONE_LINE_BELOW;

    if (box->group >= 0)
        color = tutti_color_mix(tutti_ink_color(TUTTI_INK_PAPER, canvas->dark),
                                tutti_ink_color(tutti_series_ink(box->group), canvas->dark),
                                STRONGEST * box->level);
    tutti_canvas_trace_rounded(
        canvas, area, fmin(box->is_question ? 4 : 13, fmin(area->width, area->height) / 2));
    tutti_canvas_set_color(canvas, color, 1);
    cairo_fill_preserve(canvas->cr);
    tutti_canvas_stroke(canvas,
                        &(TuttiStyle){.ink = box->is_marked ? TUTTI_INK_TEXT : TUTTI_INK_FAINT},
                        box->is_marked ? 2.2 : 1);
    write_line(canvas, area, (TuttiText){box->heading, TUTTI_FONT_VALUE, TUTTI_INK_TEXT},
               two_lines ? 0.3 : 0.5);
    if (two_lines)
        write_line(canvas, area, (TuttiText){box->detail, TUTTI_FONT_TICK, TUTTI_INK_TEXT}, 0.72);
}

static void
draw(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Tree *self = (Tree *)layer;

    for (gsize i = 1; i < layer->n_data; i++)
        draw_edge(self, canvas, i);
    for (gsize i = 0; i < layer->n_data; i++) {
        TuttiBox area = get_box(self, i);

        if (is_near_view(layer->plot, &area))
            draw_box(&self->boxes[i], canvas, &area);
    }
}

static void
annotate(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Tree *self = (Tree *)layer;
    const TuttiBox *frame = &layer->plot->frame;

    for (gsize i = 0; i < layer->n_data; i++) {
        const TuttiTreeBox *box = &self->boxes[i];
        TuttiBox area = get_box(self, i), parent = get_box(self, MAX(box->parent, 0));
        double gap = fabs(layer->plot->y.factor) - area.height, x = area.x + area.width / 2;
        TuttiText text = {box->edge, gap < 20 ? TUTTI_FONT_SMALL : TUTTI_FONT_TICK,
                          box->is_marked ? TUTTI_INK_TEXT : TUTTI_INK_MUTED, WIDEST / 2.0};

        if (gap < 11 || area.width < 20)
            continue;
        if (box->edge != NULL)
            tutti_text_try_tag(&text, canvas, frame, x + 0.3 * (parent.x + parent.width / 2 - x),
                               area.y - fmin(gap / 2, 11), 0.5, 0.5);
        if (box->folded != NULL)
            tutti_text_try_tag(&(TuttiText){box->folded, text.font, TUTTI_INK_ACCENT}, canvas,
                               frame, x, area.y + area.height + 2, 0.5, 0);
    }
}

static void
read_datum(const TuttiLayer *layer, gsize index, TuttiDatum *datum)
{
    const Tree *self = (Tree *)layer;
    const TuttiTreeBox *box = &self->boxes[index];

    datum->label = box->heading;
    datum->x = self->x[index];
    datum->y = box->depth;
    datum->value = box->n_rows;
    datum->value_title = _("Rows");
    datum->tip = box->tip;
    datum->toggled = box->toggled;
    datum->area = get_box(self, index);
}

/* Moves the boxes of one level a column apart. Pushing from the left and from the right both keep
 * them in order and in bounds, so their mean does too, and favours neither side. */
static void
spread_level(Tree *self, const GArray *level, guint n_columns)
{
    const guint *boxes = (const guint *)level->data;
    g_autofree double *rightwards = g_new0(double, level->len);
    guint n = level->len;
    double last = -1;

    for (guint i = 0; i < n; i++)
        rightwards[i] = last = fmin(fmax(self->x[boxes[i]], last + 1), n_columns - n + i);
    last = n_columns;
    for (guint i = n; i-- > 0;) {
        last = fmax(fmin(self->x[boxes[i]], last - 1), i);
        self->x[boxes[i]] = (rightwards[i] + last) / 2;
    }
    for (guint i = 0; i < n; i++) {
        double x = self->x[boxes[i]];

        self->room[boxes[i]] =
            fmin(i > 0 ? x - self->x[boxes[i - 1]] : 2 * x + 1,
                 i + 1 < n ? self->x[boxes[i + 1]] - x : 2 * (n_columns - x) - 1);
    }
}

/* Children stand to either side of their parent. Each level is spread by itself, so that a long
 * path needs height but no width. */
static void
lay_out(Tree *self, const GPtrArray *levels, guint n_columns)
{
    for (guint depth = 0; depth < levels->len; depth++) {
        const GArray *level = levels->pdata[depth];
        double reach = fmax(ldexp(n_columns, -(int)depth - 1), LEAST_REACH);

        for (guint i = 0; i < level->len; i++) {
            guint box = g_array_index(level, guint, i);

            self->x[box] = depth == 0
                               ? (n_columns - 1) / 2.0
                               : self->x[self->boxes[box].parent] + (i % 2 == 0 ? -reach : reach);
        }
        spread_level(self, level, n_columns);
    }
}

static const char *const *
list_names(TuttiChart *chart, guint n, gboolean numbered)
{
    const char **names = tutti_chart_alloc(chart, n + 1, sizeof *names);

    for (guint i = 0; i < n; i++)
        names[i] = numbered ? tutti_chart_print(chart, "%u", i) : "";
    return names;
}

void
tutti_chart_add_tree(TuttiChart *self, const TuttiTreeBox *boxes, gsize n)
{
    static const TuttiLayerClass class = {draw, annotate, .read = read_datum};
    g_autoptr(GPtrArray) levels = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    guint n_columns = MIN((n + 1) / 2, USUAL_COLUMNS);
    TuttiPlot *plot;
    Tree *layer;

    for (guint i = 0; i < n; i++) {
        if (boxes[i].depth == levels->len)
            g_ptr_array_add(levels, g_array_new(FALSE, FALSE, sizeof(guint)));
        n_columns = MAX(n_columns, ((GArray *)levels->pdata[boxes[i].depth])->len + 1);
        g_array_append_val(levels->pdata[boxes[i].depth], i);
    }
    plot = tutti_chart_add_plot(self, NULL, &(TuttiAxis){NULL, list_names(self, n_columns, FALSE)},
                                &(TuttiAxis){_("Depth"), list_names(self, levels->len, TRUE)});
    layer = tutti_plot_add_layer(plot, &class, sizeof *layer, &(TuttiStyle){NULL}, n);
    layer->boxes = boxes;
    layer->x = tutti_chart_alloc(self, n, sizeof(double));
    layer->room = tutti_chart_alloc(self, n, sizeof(double));
    lay_out(layer, levels, n_columns);
    tutti_chart_set_plot_height(
        self, MAX(MIN(levels->len, USUAL_LEVELS) * PITCH, levels->len * CLOSEST_PITCH));
}
