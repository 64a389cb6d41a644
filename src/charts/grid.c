/* Lays a chart's plots out in rows and columns, and draws them. */
#include "charts/axes.h"
#include "charts/bulk.h"
#include "charts/edges.h"

#define COLUMN_GAP 18
#define ROW_GAP 10
/* Without titles between the rows, this keeps the ticks of one from those of the next. */
#define LEAST_ROW_ROOM 5
#define AXIS_TITLE_ROOM 21
#define TITLE_GAP 4
#define CAPTION_ROOM 14
#define SMALLEST_SIDE 8
#define HEADER_HEIGHT 170
#define STACKED_HEIGHT 160
#define CATEGORY_PITCH 28
#define LEAST_HEADER_HEIGHT 120
#define LEAST_CATEGORY_PITCH 11

typedef struct {
    TuttiChart *chart;
    TuttiBox area;
    guint n_columns, n_rows;
    double left, bottom;             /* For the labels of ticks and categories. */
    double left_title, bottom_title; /* For the axes' titles. */
    double top, title;               /* For a plot's title with its caption, and alone. */
    TuttiFont title_font;
    gboolean one_x_title, one_y_title;
} Grid;

static TuttiPlot *
get_plot(const TuttiChart *chart, guint index)
{
    return chart->plots->pdata[index];
}

static guint
count_rows(const TuttiChart *chart, guint n_columns)
{
    return (chart->plots->len + n_columns - 1) / n_columns;
}

/* A few plots along one x axis lie one above the other. */
static gboolean
is_stacked(const TuttiChart *chart)
{
    return chart->share_x && chart->plots->len > 1 && chart->plots->len <= 3 &&
           get_plot(chart, 0)->title == NULL;
}

/* The number of columns that makes the plots largest, counting a little more width than height. */
static guint
choose_columns(const TuttiChart *chart, double width, double height)
{
    guint best = 1;
    double largest = 0;

    if (chart->share_y && (chart->plots->len <= 3 || (get_plot(chart, 0)->y.n_categories > 0 &&
                                                      get_plot(chart, 0)->x.n_categories == 0 &&
                                                      width / chart->plots->len >= 150)))
        return chart->plots->len;
    if (is_stacked(chart))
        return 1;
    for (guint n = 1; n <= chart->plots->len; n++) {
        double size = fmin(width / n / 1.15, height / count_rows(chart, n));

        if (size > largest) {
            largest = size;
            best = n;
        }
    }
    return best;
}

double
tutti_chart_natural_height(const TuttiChart *self, double width)
{
    guint n_columns = CLAMP((guint)(width / 220), 1, MAX(self->plots->len, 1));
    guint n_categories = self->plots->len > 0 ? get_plot(self, 0)->y.n_categories : 0;
    double height = CLAMP(width / n_columns * 0.5, 200, 320);

    if (self->plot_height > 0)
        return HEADER_HEIGHT + self->plot_height;
    if (is_stacked(self))
        return HEADER_HEIGHT + STACKED_HEIGHT * self->plots->len;
    if (n_categories > 0) {
        double pitch = get_plot(self, 0)->x.n_categories > 0 ? 56 : CATEGORY_PITCH;

        height = fmax(fmin(n_categories * pitch, fmax(420, n_categories * 16.0)), 130);
        height = fmin(height, 800);
    }
    return HEADER_HEIGHT + height * MAX(count_rows(self, n_columns), 1);
}

double
tutti_chart_least_height(const TuttiChart *self)
{
    guint n_categories = self->plots->len > 0 ? get_plot(self, 0)->y.n_categories : 0;

    return LEAST_HEADER_HEIGHT + LEAST_CATEGORY_PITCH * (double)n_categories;
}

static void
unite_scales(TuttiChart *chart)
{
    for (guint i = 0; i < chart->plots->len; i++) {
        TuttiPlot *plot = get_plot(chart, i);

        plot->x.room = plot->y.room = 0;
        for (guint j = 0; j < plot->layers->len; j++) {
            TuttiLayer *layer = plot->layers->pdata[j];

            if (layer->class->measure != NULL)
                layer->class->measure(layer);
        }
    }
    for (guint i = 0; i < chart->plots->len; i++) {
        for (guint j = 0; j < chart->plots->len; j++) {
            if (chart->share_x)
                tutti_scale_merge(&get_plot(chart, i)->x, &get_plot(chart, j)->x);
            if (chart->share_y)
                tutti_scale_merge(&get_plot(chart, i)->y, &get_plot(chart, j)->y);
        }
    }
}

static void
find_bulks(TuttiChart *chart, int axis, gboolean shared)
{
    TuttiPlot **plots = (TuttiPlot **)chart->plots->pdata;

    for (guint i = 0; i < chart->plots->len; i++)
        tutti_plot_get_scale(plots[i], axis)->bulk =
            shared && i > 0
                ? tutti_plot_get_scale(plots[0], axis)->bulk
                : tutti_plots_find_bulk(plots + i, shared ? chart->plots->len : 1, axis);
}

static void
place_frames(const Grid *self)
{
    double left = self->left + self->left_title, bottom = self->bottom + self->bottom_title;
    double between_columns = COLUMN_GAP + (self->chart->share_y ? 0 : self->left) +
                             (self->one_y_title ? 0 : self->left_title);
    double between_rows = ROW_GAP + fmax(self->top, LEAST_ROW_ROOM) +
                          (self->chart->share_x ? 0 : self->bottom) +
                          (self->one_x_title ? 0 : self->bottom_title);
    double pitch_x = (self->area.width - left + between_columns) / self->n_columns;
    double pitch_y = (self->area.height - self->top - bottom + between_rows) / self->n_rows;

    for (guint i = 0; i < self->chart->plots->len; i++) {
        TuttiPlot *plot = get_plot(self->chart, i);
        guint column = i % self->n_columns, row = i / self->n_columns;

        plot->frame = (TuttiBox){round(self->area.x + left + column * pitch_x),
                                 round(self->area.y + self->top + row * pitch_y),
                                 fmax(floor(pitch_x - between_columns), SMALLEST_SIDE),
                                 fmax(floor(pitch_y - between_rows), SMALLEST_SIDE)};
        tutti_axes_fit(plot);
    }
}

static TuttiText
make_title(const Grid *self, const TuttiPlot *plot)
{
    return (TuttiText){plot->title, self->title_font, TUTTI_INK_TEXT,
                       plot->frame.width + COLUMN_GAP / 2.0};
}

/* The tallest title's height; FALSE where one is not whole within `room`. */
static gboolean
wrap_titles(const Grid *self, double room, double *height)
{
    gboolean whole = TRUE;

    *height = 0;
    for (guint i = 0; i < self->chart->plots->len; i++) {
        TuttiText title = make_title(self, get_plot(self->chart, i));

        if (title.string == NULL)
            continue;
        whole &= tutti_text_wrap(&title, room);
        *height = fmax(*height, tutti_text_place(&title, 0, 0, 0, 0).height + TITLE_GAP);
    }
    return whole;
}

/* All titles have the largest font that keeps them whole, on two lines if the plots are tall
 * enough. */
static void
measure_titles(Grid *self)
{
    static const TuttiFont fonts[] = {TUTTI_FONT_HEADING, TUTTI_FONT_VALUE, TUTTI_FONT_SMALL};
    double room =
        fmin(self->area.height / self->n_rows / 2.5, 2 * tutti_font_height(TUTTI_FONT_VALUE));

    for (guint i = 0; i < G_N_ELEMENTS(fonts); i++) {
        self->title_font = fonts[i];
        if (wrap_titles(self, room, &self->title))
            break;
    }
    self->top = self->title;
}

static void
measure_labels(Grid *self)
{
    double most_left = self->area.width * (self->n_columns > 1 ? 0.26 : 0.32) /
                       (self->chart->share_y ? 1 : self->n_columns);
    double most_bottom = self->area.height * 0.3 / (self->chart->share_x ? 1 : self->n_rows);

    for (guint i = 0; i < self->chart->plots->len; i++) {
        const TuttiPlot *plot = get_plot(self->chart, i);

        self->left = fmax(self->left, tutti_axes_measure_y(plot, most_left));
        self->bottom = fmax(self->bottom, tutti_axes_measure_x(plot, most_bottom));
    }
}

static TuttiText
make_caption(const TuttiPlot *plot)
{
    return (TuttiText){plot->caption, TUTTI_FONT_TICK, TUTTI_INK_MUTED,
                       plot->frame.width + COLUMN_GAP - 4};
}

/* Shortened figures would mislead, so the captions are whole or left out. */
static gboolean
have_room_for_captions(const Grid *self)
{
    gboolean any = FALSE;

    for (guint i = 0; i < self->chart->plots->len; i++) {
        TuttiText caption = make_caption(get_plot(self->chart, i));

        if (caption.string != NULL && !tutti_text_fit(&caption, 0))
            return FALSE;
        any |= caption.string != NULL;
    }
    return any && self->area.height / self->n_rows > 6 * CAPTION_ROOM;
}

static Grid
lay_out(TuttiChart *chart, const TuttiBox *area)
{
    Grid grid = {chart, *area, choose_columns(chart, area->width, area->height)};

    grid.n_rows = count_rows(chart, grid.n_columns);
    grid.one_x_title = grid.one_y_title = TRUE;
    for (guint i = 0; i < chart->plots->len; i++) {
        const TuttiPlot *plot = get_plot(chart, i);

        grid.one_x_title &=
            chart->share_x || g_strcmp0(plot->x.axis.title, get_plot(chart, 0)->x.axis.title) == 0;
        grid.one_y_title &=
            chart->share_y || g_strcmp0(plot->y.axis.title, get_plot(chart, 0)->y.axis.title) == 0;
        grid.left_title = plot->y.axis.title != NULL ? AXIS_TITLE_ROOM : grid.left_title;
        grid.bottom_title = plot->x.axis.title != NULL ? AXIS_TITLE_ROOM : grid.bottom_title;
    }
    find_bulks(chart, 0, chart->share_x);
    find_bulks(chart, 1, chart->share_y);
    unite_scales(chart);

    /* The labels depend on the frames and the frames on the labels; this settles both. */
    for (int pass = 0; pass < 3; pass++) {
        place_frames(&grid);
        measure_labels(&grid);
        measure_titles(&grid);
        unite_scales(chart);
    }
    grid.top = grid.title + (have_room_for_captions(&grid) ? CAPTION_ROOM : 0);
    place_frames(&grid);
    return grid;
}

/* A title that all plots have is written once, in the middle of the whole grid. */
static void
draw_axis_titles(const Grid *self, TuttiCanvas *canvas, guint index)
{
    const TuttiPlot *plot = get_plot(self->chart, index);
    const TuttiBox *first = &get_plot(self->chart, 0)->frame;
    const TuttiBox *last = &get_plot(self->chart, self->chart->plots->len - 1)->frame;
    TuttiBox all = {first->x, first->y, self->area.x + self->area.width - first->x,
                    last->y + last->height - first->y};

    if (plot->x.axis.title != NULL && (!self->one_x_title || index == 0)) {
        const TuttiBox *box = self->one_x_title ? &all : &plot->frame;
        TuttiText text = {plot->x.axis.title, TUTTI_FONT_LABEL, TUTTI_INK_MUTED, box->width + 12};

        tutti_text_fit(&text, AXIS_TITLE_ROOM + 1);
        tutti_text_draw(&text, canvas, box->x + box->width / 2,
                        box->y + box->height + self->bottom + self->bottom_title, 0.5, 1);
    }
    if (plot->y.axis.title != NULL && (!self->one_y_title || index == 0)) {
        const TuttiBox *box = self->one_y_title ? &all : &plot->frame;
        TuttiText text = {plot->y.axis.title, TUTTI_FONT_LABEL, TUTTI_INK_MUTED, box->height + 12,
                          .align = 0.5};

        tutti_text_fit(&text, AXIS_TITLE_ROOM + 1);
        tutti_text_draw_upright(&text, canvas, box->x - self->left - self->left_title,
                                box->y + box->height / 2, 0.5, 0);
    }
}

static void
draw_layers(const TuttiPlot *plot, TuttiCanvas *canvas)
{
    cairo_save(canvas->cr);
    cairo_rectangle(canvas->cr, plot->frame.x, plot->frame.y, plot->frame.width,
                    plot->frame.height);
    cairo_clip(canvas->cr);
    for (guint i = 0; i < plot->layers->len; i++) {
        TuttiLayer *layer = plot->layers->pdata[i];

        if (layer->class->draw != NULL)
            layer->class->draw(layer, canvas);
    }
    cairo_restore(canvas->cr);

    g_array_set_size(canvas->taken, 0);
    tutti_edges_draw(plot, canvas);
    for (guint i = 0; i < plot->layers->len; i++) {
        TuttiLayer *layer = plot->layers->pdata[i];

        if (layer->class->annotate != NULL)
            layer->class->annotate(layer, canvas);
    }
}

static void
draw_title(const Grid *self, const TuttiPlot *plot, TuttiCanvas *canvas)
{
    const TuttiBox *frame = &plot->frame;
    double room = self->top, used;
    TuttiText title = make_title(self, plot);
    TuttiText note = {plot->note, TUTTI_FONT_LABEL, TUTTI_INK_MUTED};
    TuttiText caption = make_caption(plot);

    tutti_text_wrap(&title, self->title - TITLE_GAP);
    used = tutti_text_draw(&title, canvas, frame->x, frame->y - room, 0, 0).width + 8;
    if (plot->note != NULL && used + tutti_text_width(&note) <= title.max_width)
        tutti_text_draw(&note, canvas, frame->x + used, frame->y - room + 1, 0, 0);
    if (plot->caption == NULL || room <= self->title)
        return;
    tutti_text_fit(&caption, 0);
    tutti_text_draw(&caption, canvas, frame->x, frame->y - 4, 0, 1);
}

static void
draw_plot(const Grid *self, TuttiCanvas *canvas, guint index)
{
    const TuttiPlot *plot = get_plot(self->chart, index);
    const TuttiBox *frame = &plot->frame;
    gboolean first_column = index % self->n_columns == 0;
    gboolean lowest = index + self->n_columns >= self->chart->plots->len;
    double overhang = first_column ? self->left + self->left_title : COLUMN_GAP / 2.0 - 1;
    /* A last label that reached into the gap would be read together with the next plot's first. */
    double beyond = (index + 1) % self->n_columns == 0 ? COLUMN_GAP / 2.0 : -2;
    TuttiBox bounds = {frame->x - overhang, frame->y, overhang + frame->width + beyond};

    if (plot->title != NULL)
        draw_title(self, plot, canvas);
    tutti_axes_draw(plot, canvas, first_column || !self->chart->share_y ? self->left : 0,
                    lowest || !self->chart->share_x ? self->bottom : 0, &bounds);
    draw_axis_titles(self, canvas, index);
    draw_layers(plot, canvas);
}

void
tutti_grid_draw(TuttiChart *chart, TuttiCanvas *canvas, const TuttiBox *area)
{
    Grid grid;

    if (chart->plots->len == 0)
        return;
    grid = lay_out(chart, area);
    for (guint i = 0; i < chart->plots->len; i++)
        draw_plot(&grid, canvas, i);
}
