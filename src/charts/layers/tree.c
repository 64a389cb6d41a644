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

static gboolean
fits(const char *string, TuttiFont font, const TuttiBox *area)
{
    return tutti_text_width(&(TuttiText){string, font}) + 1 <= area->width - PADDING;
}

/* `y` is a share of the area's height. */
static void
write_line(TuttiCanvas *canvas, const TuttiBox *area, TuttiText text, double y)
{
    if (area->height < 13 || !fits(text.string, text.font, area))
        text.font = TUTTI_FONT_SMALL;
    text.ink = TUTTI_INK_TEXT;
    text.max_width = area->width - PADDING;
    tutti_text_draw(&text, canvas, area->x + area->width / 2, area->y + y * area->height, 0.5, 0.5);
}

/* A number that is cut short would be misread, so the detail gives way instead. */
static void
write_box(const TuttiTreeBox *box, TuttiCanvas *canvas, const TuttiBox *area)
{
    const char *detail = fits(box->detail, TUTTI_FONT_SMALL, area) ? box->detail : box->brief;
    gboolean is_tall = area->height >= ONE_LINE_BELOW;

    if (area->height < 8 || area->width < 20)
        return;
    if (is_tall && fits(box->heading, TUTTI_FONT_SMALL, area) &&
        fits(detail, TUTTI_FONT_SMALL, area)) {
        write_line(canvas, area, (TuttiText){box->heading, TUTTI_FONT_VALUE}, 0.3);
        write_line(canvas, area, (TuttiText){detail, TUTTI_FONT_TICK}, 0.72);
    } else {
        write_line(
            canvas, area,
            (TuttiText){box->heading, TUTTI_FONT_VALUE, .max_lines = (int)(area->height / 12)},
            0.5);
    }
}

static void
draw_box(const TuttiTreeBox *box, TuttiCanvas *canvas, const TuttiBox *area)
{
    TuttiColor color = tutti_ramp_color(STRONGEST * box->level, canvas->dark);

    if (box->group >= 0)
        color = tutti_color_mix(tutti_ink_color(TUTTI_INK_PAPER, canvas->dark),
                                tutti_ink_color(tutti_class_ink(box->group), canvas->dark),
                                STRONGEST * box->level);
    tutti_canvas_trace_rounded(
        canvas, area, fmin(box->is_question ? 4 : 13, fmin(area->width, area->height) / 2));
    tutti_canvas_set_color(canvas, color, 1);
    cairo_fill_preserve(canvas->cr);
    tutti_canvas_stroke(canvas,
                        &(TuttiStyle){.ink = box->is_marked ? TUTTI_INK_TEXT : TUTTI_INK_FAINT},
                        box->is_marked ? 2.2 : 1);
    write_box(box, canvas, area);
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

/* In columns. A question needs more than an answer. */
static guint
least_width(const TuttiTreeBox *box)
{
    return box->is_question && box->folded == NULL ? 2 : 1;
}

static guint
measure_level(const TuttiTreeBox *boxes, const GArray *level)
{
    guint width = 0;

    for (guint i = 0; i < level->len; i++)
        width += least_width(&boxes[g_array_index(level, guint, i)]);
    return width;
}

/* Shares out the columns that a level's boxes do not need, as the slack before each. Pushing from
 * the left and from the right both keep the boxes apart, so their mean does too, and favours no
 * side. */
static void
spread_level(Tree *self, const GArray *level, guint n_columns)
{
    const guint *boxes = (const guint *)level->data;
    guint n = level->len;
    double spare = n_columns - measure_level(self->boxes, level), edge = -0.5, last = 0;
    g_autofree double *packed = g_new0(double, n), *slack = g_new0(double, n);

    for (guint i = 0; i < n; i++) {
        packed[i] = edge + least_width(&self->boxes[boxes[i]]) / 2.0;
        edge += least_width(&self->boxes[boxes[i]]);
        slack[i] = last = CLAMP(self->x[boxes[i]] - packed[i], last, spare);
    }
    last = spare;
    for (guint i = n; i-- > 0;) {
        last = CLAMP(self->x[boxes[i]] - packed[i], 0, last);
        slack[i] = (slack[i] + last) / 2;
    }
    for (guint i = 0; i < n; i++) {
        self->x[boxes[i]] = packed[i] + slack[i];
        self->room[boxes[i]] = least_width(&self->boxes[boxes[i]]) +
                               fmin(i > 0 ? slack[i] - slack[i - 1] : 2 * slack[i],
                                    i + 1 < n ? slack[i + 1] - slack[i] : 2 * (spare - slack[i]));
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
        g_array_append_val(levels->pdata[boxes[i].depth], i);
    }
    for (guint depth = 0; depth < levels->len; depth++)
        n_columns = MAX(n_columns, measure_level(boxes, levels->pdata[depth]));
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
