#include "charts/model.h"

#define MOST_TILES 1000
#define REGION_STRENGTH 0.25

typedef struct {
    TuttiLayer layer;
    TuttiCells cells;
    double width, height; /* Of a cell. */
    gboolean whole;       /* Whether all values are. */
} Cells;

/* The cells in view along one axis. */
typedef struct {
    guint first, end;
} Range;

static Range
find_range(const TuttiScale *scale, double edge, double size, guint n)
{
    double from = (scale->from - edge) / size, to = (scale->to - edge) / size;

    return (Range){(guint)fmin(fmax(floor(from + 1e-9), 0), n),
                   (guint)fmin(fmax(ceil(to - 1e-9), 0), n)};
}

/* From −1 to 1 for a value, the number of a group, or NaN. */
static double
get_level(const Cells *self, gsize index)
{
    const TuttiCells *cells = &self->cells;

    if (cells->groups != NULL)
        return cells->groups[index] >= 0 ? (double)cells->groups[index] : NAN;
    if (cells->min < 0)
        return cells->shades[index] / MAX(-cells->min, cells->max);
    return (cells->shades[index] - cells->min) / (cells->max - cells->min);
}

static TuttiColor
get_color(const Cells *self, double level, gboolean dark)
{
    TuttiColor paper = tutti_ink_color(TUTTI_INK_PAPER, dark);

    if (isnan(level))
        return paper;
    if (self->cells.groups != NULL)
        return tutti_color_mix(paper, tutti_ink_color(tutti_class_ink((guint)level), dark),
                               REGION_STRENGTH);
    return tutti_ramp_color(level, dark);
}

static TuttiBox
get_box(const Cells *self, guint column, guint row)
{
    const TuttiPlot *plot = self->layer.plot;
    double x0 = tutti_scale_place_near(&plot->x, self->cells.x_min + column * self->width);
    double x1 = tutti_scale_place_near(&plot->x, self->cells.x_min + (column + 1) * self->width);
    double y0 = tutti_scale_place_near(&plot->y, self->cells.y_min + row * self->height);
    double y1 = tutti_scale_place_near(&plot->y, self->cells.y_min + (row + 1) * self->height);

    return (TuttiBox){x0, fmin(y0, y1), x1 - x0, fabs(y1 - y0)};
}

static void
write_in_tile(TuttiText text, TuttiCanvas *canvas, const TuttiBox *box)
{
    if (box->height < 11 || tutti_text_width(&text) + 1 > box->width)
        text.font = TUTTI_FONT_SMALL;
    if (box->height >= 9 && tutti_text_width(&text) + 1 <= box->width)
        tutti_text_draw(&text, canvas, box->x + box->width / 2, box->y + box->height / 2, 0.5, 0.5);
}

static void
draw_tile(const Cells *self, TuttiCanvas *canvas, guint column, guint row)
{
    gsize index = (gsize)row * self->cells.n_x + column;
    TuttiColor color = get_color(self, get_level(self, index), canvas->dark);
    TuttiBox box = get_box(self, column, row);
    double side = fmin(box.width, box.height), gap = side > 24 ? 1 : 0.5;
    double value = self->cells.values[index];
    TuttiFigure figure = self->cells.unit != TUTTI_UNIT_NUMBER
                             ? tutti_unit_format(self->cells.unit, value)
                             : tutti_format_fixed(value, self->whole ? 0 : 2);
    TuttiText text = {figure.text, side > 44 ? TUTTI_FONT_HEADING : TUTTI_FONT_TICK,
                      value == 0 ? TUTTI_INK_FAINT : tutti_ink_on(color, canvas->dark)};

    box = (TuttiBox){box.x + gap, box.y + gap, fmax(box.width - 2 * gap, 0),
                     fmax(box.height - 2 * gap, 0)};
    tutti_canvas_trace_rounded(canvas, &box, side > 24 ? 3 : 0);
    tutti_canvas_set_color(canvas, color, 1);
    cairo_fill(canvas->cr);
    if (value != 0 || (side > 24 && !self->cells.blank_zeros))
        write_in_tile(text, canvas, &box);
}

/* For each pixel along one side of the image, the cells that it covers. */
static Range *
map_pixels(const TuttiScale *scale, int n_pixels, double edge, double size, guint n)
{
    Range *ranges = g_new(Range, n_pixels);
    double start = fmin(scale->start, scale->end),
           step = fabs(scale->end - scale->start) / n_pixels;

    for (int i = 0; i < n_pixels; i++) {
        double a = (tutti_scale_value(scale, start + i * step) - edge) / size;
        double b = (tutti_scale_value(scale, start + (i + 1) * step) - edge) / size;
        double middle = floor((a + b) / 2);
        gboolean several = fabs(b - a) > 1;

        ranges[i] = (Range){(guint)CLAMP(several ? round(fmin(a, b)) : middle, 0, n),
                            (guint)CLAMP(several ? round(fmax(a, b)) : middle + 1, 0, n)};
    }
    return ranges;
}

/* The strongest of several cells stands for them, so that a lone one is not lost. */
static guint32
pool(const Cells *self, Range columns, Range rows, gboolean dark)
{
    double strongest = NAN;

    for (gsize row = rows.first; row < rows.end; row++) {
        for (gsize column = columns.first; column < columns.end; column++) {
            double level = get_level(self, row * self->cells.n_x + column);

            if (isnan(strongest) || fabs(level) > fabs(strongest))
                strongest = level;
        }
    }
    return isnan(strongest) ? 0 : tutti_color_pack(get_color(self, strongest, dark), 1);
}

static void
draw_image(const Cells *self, TuttiCanvas *canvas)
{
    const TuttiPlot *plot = self->layer.plot;
    double resolution = fmin(canvas->resolution, 2);
    int width = (int)ceil(plot->frame.width * resolution),
        height = (int)ceil(plot->frame.height * resolution);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    guint32 *pixel = (guint32 *)cairo_image_surface_get_data(image);
    g_autofree Range *columns =
        map_pixels(&plot->x, width, self->cells.x_min, self->width, self->cells.n_x);
    g_autofree Range *rows =
        map_pixels(&plot->y, height, self->cells.y_min, self->height, self->cells.n_y);

    for (int y = 0; pixel != NULL && y < height; y++) {
        gboolean same_row = y > 0 && memcmp(&rows[y], &rows[y - 1], sizeof *rows) == 0;

        for (int x = 0; x < width; x++, pixel++) {
            if (same_row)
                *pixel = pixel[-width];
            else if (x > 0 && memcmp(&columns[x], &columns[x - 1], sizeof *columns) == 0)
                *pixel = pixel[-1];
            else
                *pixel = pool(self, columns[x], rows[y], canvas->dark);
        }
    }
    tutti_canvas_paint(canvas, image, &plot->frame, CAIRO_FILTER_NEAREST);
}

static void
draw(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Cells *self = (Cells *)layer;
    const TuttiPlot *plot = layer->plot;
    Range columns = find_range(&plot->x, self->cells.x_min, self->width, self->cells.n_x);
    Range rows = find_range(&plot->y, self->cells.y_min, self->height, self->cells.n_y);

    if (layer->backdrop ||
        (gsize)(columns.end - columns.first) * (rows.end - rows.first) > MOST_TILES ||
        fmin(self->width * plot->x.factor, self->height * fabs(plot->y.factor)) < 4) {
        draw_image(self, canvas);
        return;
    }
    for (guint row = rows.first; row < rows.end; row++)
        for (guint column = columns.first; column < columns.end; column++)
            draw_tile(self, canvas, column, row);
}

static void
annotate(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Cells *self = (Cells *)layer;
    const TuttiBox *frame = &layer->plot->frame;

    for (guint column = 0; self->cells.rows != NULL && column < self->cells.n_x; column++) {
        TuttiBox box;

        if ((gssize)self->cells.rows[column] != layer->plot->chart->row)
            continue;
        box = get_box(self, column, 0);
        if (tutti_box_contains(frame, box.x + box.width / 2, frame->y, 0)) {
            cairo_rectangle(canvas->cr, box.x - 1, frame->y, box.width + 2, frame->height);
            tutti_canvas_stroke(canvas, &(TuttiStyle){.ink = TUTTI_INK_TEXT}, 1.5);
        }
    }
}

static void
read_datum(const TuttiLayer *layer, gsize index, TuttiDatum *datum)
{
    const Cells *self = (Cells *)layer;
    const TuttiCells *cells = &self->cells;
    guint column = index % cells->n_x, row = index / cells->n_x;

    datum->x = cells->x_min + (column + 0.5) * self->width;
    datum->y = cells->y_min + (row + 0.5) * self->height;
    datum->area = get_box(self, column, row);
    datum->row = cells->rows != NULL ? (gssize)cells->rows[column] : -1;
    datum->value_title = cells->title;
    datum->value_unit = cells->unit;
    if (cells->values != NULL)
        datum->value = cells->values[index];
    else if (cells->group_names != NULL && cells->groups[index] >= 0)
        datum->label = cells->group_names[cells->groups[index]];
}

static gssize
find(const TuttiLayer *layer, double x, double y)
{
    const Cells *self = (Cells *)layer;
    double column = (tutti_scale_value(&layer->plot->x, x) - self->cells.x_min) / self->width;
    double row = (tutti_scale_value(&layer->plot->y, y) - self->cells.y_min) / self->height;

    if (!(column >= 0 && column < self->cells.n_x && row >= 0 && row < self->cells.n_y))
        return -1;
    return (gssize)row * self->cells.n_x + (gssize)column;
}

/* Returns the size of a cell. */
static double
spread(TuttiScale *scale, double *min, double *max, guint n)
{
    if (!(*min < *max)) {
        *max = *min + n - 0.5;
        *min -= 0.5;
    }
    tutti_scale_include_all(scale, (double[]){*min, *max}, 2);
    scale->flush[0] = scale->flush[1] = TRUE;
    return (*max - *min) / n;
}

static void
choose_ramp(TuttiChart *chart, TuttiCells *cells)
{
    if (cells->min == cells->max) {
        TuttiScale range;

        tutti_scale_init(&range, &(TuttiAxis){NULL});
        tutti_scale_include_all(&range, cells->shades, (gsize)cells->n_x * cells->n_y);
        cells->min = range.low < range.high ? range.low : fmin(range.low, 0);
        cells->max = range.high > cells->min ? range.high : 1;
    }
    chart->ramp = (TuttiRamp){
        TRUE,
        cells->shade_title != NULL ? tutti_chart_copy_text(chart, cells->shade_title)
                                   : cells->title,
        cells->min, cells->max, cells->shades == cells->values ? cells->unit : cells->shade_unit};
}

void
tutti_plot_add_cells(TuttiPlot *self, const TuttiCells *cells)
{
    static const TuttiLayerClass class = {draw, annotate, .read = read_datum, .find = find};
    gsize n = (gsize)cells->n_x * cells->n_y;
    TuttiChart *chart = self->chart;
    TuttiCells *copy;
    Cells *layer;

    if (n == 0)
        return;
    layer = tutti_plot_add_layer(self, &class, sizeof *layer, &(TuttiStyle){NULL}, n);
    layer->layer.backdrop = cells->groups != NULL;
    layer->layer.link = cells->link;
    layer->cells = *cells;
    copy = &layer->cells;
    copy->title = tutti_chart_copy_text(chart, cells->title);
    copy->values = tutti_chart_copy(chart, cells->values, n, sizeof(double));
    copy->shades = cells->shades != NULL ? tutti_chart_copy(chart, cells->shades, n, sizeof(double))
                                         : copy->values;
    copy->groups = tutti_chart_copy(chart, cells->groups, n, sizeof(gint32));
    copy->group_names = tutti_chart_copy_texts(chart, cells->group_names);
    copy->rows = tutti_chart_copy(chart, cells->rows, cells->n_x, sizeof(guint32));
    layer->whole = cells->values != NULL;
    for (gsize i = 0; layer->whole && i < n; i++)
        layer->whole = cells->values[i] == floor(cells->values[i]);
    layer->width = spread(&self->x, &copy->x_min, &copy->x_max, cells->n_x);
    layer->height = spread(&self->y, &copy->y_min, &copy->y_max, cells->n_y);
    if (cells->groups == NULL)
        choose_ramp(chart, copy);
}
