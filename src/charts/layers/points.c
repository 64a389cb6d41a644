#include "charts/bulk.h"
#include "charts/layers/tiles.h"

/* In the whole chart; more are drawn as an image. */
#define MOST_DOTS 2000
#define FEWEST_TILED 50000
#define MOST_TILED_RANGE 100
#define LARGEST_RADIUS 20
#define LARGEST_BLENDED 3.5

typedef struct {
    TuttiLayer layer;
    TuttiPoints points;
    TuttiTiles *tiles;
    gssize marked_row, marked_index;
} Points;

static gboolean
is_plain(const Points *self)
{
    return self->points.sizes == NULL && self->points.groups == NULL;
}

/* FALSE where the point is out of view. */
static gboolean
get_place(const Points *self, gsize index, double *x, double *y)
{
    const TuttiPlot *plot = self->layer.plot;

    *x = tutti_scale_place(&plot->x, tutti_value_at(self->points.x, index));
    *y = tutti_scale_place(&plot->y, self->points.y[index]);
    return tutti_box_contains(&plot->frame, *x, *y, 1);
}

static TuttiStyle
get_style(const Points *self, gsize index)
{
    TuttiStyle style = self->layer.style;

    if (self->points.groups != NULL && self->points.groups[index] >= 0) {
        style.variant = self->points.groups[index];
        style.ink = tutti_class_ink(style.variant);
    }
    return style;
}

static double
get_radius(const Points *self, gsize index, double ordinary)
{
    double least = ordinary / 2 + 0.2, radius;

    if (self->points.sizes == NULL)
        return ordinary;
    radius = ordinary * sqrt(self->points.sizes[index]);
    return radius > least ? MIN(radius, LARGEST_RADIUS) : least;
}

/* The points in view, or NULL where there are more than `most`. */
static GArray *
list_visible(const Points *self, gsize most)
{
    g_autoptr(GArray) indices = NULL;
    double x, y;

    if (self->tiles != NULL)
        return tutti_tiles_list(self->tiles, most);
    indices = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 i = 0; i < self->points.n && indices->len <= most; i++)
        if (get_place(self, i, &x, &y))
            g_array_append_val(indices, i);
    return indices->len <= most ? g_steal_pointer(&indices) : NULL;
}

static int
compare_sizes(gconstpointer a, gconstpointer b, gpointer data)
{
    const double *sizes = data;
    double first = sizes[*(const guint32 *)a], second = sizes[*(const guint32 *)b];

    return (first < second) - (first > second);
}

static void
draw_dots(const Points *self, TuttiCanvas *canvas, GArray *indices, double ordinary, double alpha)
{
    /* Large dots go first, so that they hide none of the small. */
    if (self->points.sizes != NULL)
        g_array_sort_with_data(indices, compare_sizes, (gpointer)self->points.sizes);
    for (guint i = 0; i < indices->len; i++) {
        guint32 index = g_array_index(indices, guint32, i);
        TuttiStyle style = get_style(self, index);
        double x, y;

        get_place(self, index, &x, &y);
        if (self->points.rings) {
            cairo_new_path(canvas->cr);
            cairo_arc(canvas->cr, x, y, ordinary, 0, 2 * G_PI);
            tutti_canvas_stroke(canvas, &(TuttiStyle){.ink = style.ink}, 1.4);
        } else {
            tutti_canvas_dot(canvas, &style, x, y, get_radius(self, index, ordinary), alpha);
        }
    }
}

static void
draw_density(const Points *self, TuttiCanvas *canvas)
{
    g_auto(TuttiRaster) raster;

    tutti_raster_init(&raster, self->layer.plot, canvas);
    if (self->tiles != NULL)
        tutti_tiles_count(self->tiles, &raster);
    else
        for (gsize i = 0; i < self->points.n; i++)
            tutti_raster_count(&raster, tutti_value_at(self->points.x, i), self->points.y[i], 1);
    tutti_raster_paint_density(&raster, canvas, &self->layer.style);
}

static void
draw_crowd(const Points *self, TuttiCanvas *canvas)
{
    double ordinary = self->points.n > FEWEST_TILED ? 1.1 : 1.7, x, y;
    g_autoptr(GArray) large = g_array_new(FALSE, FALSE, sizeof(guint32));
    guint32 colors[256] = {0};
    g_auto(TuttiRaster) raster;

    tutti_raster_init(&raster, self->layer.plot, canvas);
    for (guint32 i = 0; i < self->points.n; i++) {
        double radius = get_radius(self, i, ordinary);
        TuttiInk ink = get_style(self, i).ink;
        guint32 *color = &colors[ink % G_N_ELEMENTS(colors)];

        if (!get_place(self, i, &x, &y))
            continue;
        if (radius > LARGEST_BLENDED && large->len < MOST_DOTS) {
            g_array_append_val(large, i);
            continue;
        }
        if (*color == 0)
            *color = tutti_color_pack(tutti_ink_color(ink, canvas->dark),
                                      self->layer.style.pale ? 0.3 : 0.65);
        tutti_raster_blend_dot(&raster, tutti_value_at(self->points.x, i), self->points.y[i],
                               radius, *color);
    }
    tutti_raster_paint_dots(&raster, canvas);
    draw_dots(self, canvas, large, ordinary, 0.8);
}

static void
draw(TuttiLayer *layer, TuttiCanvas *canvas)
{
    const Points *self = (Points *)layer;
    const TuttiPlot *plot = layer->plot;
    g_autoptr(GArray) visible = list_visible(
        self, self->points.radius > 0 ? self->points.n : MOST_DOTS / plot->chart->plots->len);

    if (self->points.radius > 0) {
        draw_dots(self, canvas, visible, self->points.radius, 1);
    } else if (visible != NULL) {
        /* The more room each dot has, the larger and more solid it is. */
        double room = sqrt(plot->frame.width * plot->frame.height / MAX(visible->len, 1));

        draw_dots(self, canvas, visible, CLAMP(1.5 + room / 16, 1.8, 4.5),
                  CLAMP(0.42 + room / 120, 0.5, 0.9));
    } else if (is_plain(self)) {
        draw_density(self, canvas);
    } else {
        draw_crowd(self, canvas);
    }
}

static void
annotate(TuttiLayer *layer, TuttiCanvas *canvas)
{
    Points *self = (Points *)layer;
    gssize row = layer->plot->chart->row;
    TuttiDatum datum;
    double x, y;

    if (self->points.rows == NULL || row < 0)
        return;
    if (row != self->marked_row) {
        self->marked_row = row;
        self->marked_index = -1;
        for (gsize i = 0; i < self->points.n && self->marked_index < 0; i++)
            if (self->points.rows[i] == row)
                self->marked_index = (gssize)i;
    }
    if (self->marked_index < 0)
        return;
    tutti_layer_read(layer, self->marked_index, &datum);
    if (tutti_box_contains(&layer->plot->frame, datum.area.x, datum.area.y, 1))
        tutti_canvas_ring(canvas, TUTTI_INK_TEXT, datum.area.x, datum.area.y, 8);
    if (get_place(self, self->marked_index, &x, &y)) {
        TuttiStyle style = get_style(self, self->marked_index);

        style.pale = FALSE;
        tutti_canvas_dot(canvas, &style, x, y, 4, 1);
    }
}

/* Tiles that reached a wild point would hold all the others in one, too coarsely. */
static gboolean
has_wild_points(const Points *self, int axis)
{
    TuttiRange bulk = self->layer.bulk[axis];
    const TuttiScale *scale = tutti_plot_get_scale(self->layer.plot, axis);

    return bulk.high > bulk.low &&
           scale->high - scale->low > MOST_TILED_RANGE * (bulk.high - bulk.low);
}

static void
prepare(TuttiLayer *layer)
{
    Points *self = (Points *)layer;

    if (self->tiles == NULL && self->points.n >= FEWEST_TILED && is_plain(self) &&
        !has_wild_points(self, 0) && !has_wild_points(self, 1))
        self->tiles = tutti_tiles_new(layer->plot, self->points.n, self->points.x, self->points.y);
}

static void
read_datum(const TuttiLayer *layer, gsize index, TuttiDatum *datum)
{
    const TuttiPoints *points = &((Points *)layer)->points;

    datum->x = tutti_value_at(points->x, index);
    datum->y = points->y[index];
    if (points->rows != NULL)
        datum->row = points->rows[index];
    if (points->group_names != NULL && points->groups != NULL && points->groups[index] >= 0)
        datum->label = points->group_names[points->groups[index]];
    if (points->sizes != NULL && points->size_title != NULL) {
        datum->value = points->sizes[index];
        datum->value_title = points->size_title;
    }
}

static gssize
find(const TuttiLayer *layer, double x, double y)
{
    const Points *self = (Points *)layer;

    if (self->tiles != NULL)
        return tutti_tiles_find(self->tiles, x, y);
    return tutti_plot_find_point(layer->plot, self->points.n, self->points.x, self->points.y, x, y);
}

void
tutti_plot_add_points(TuttiPlot *self, const TuttiPoints *points)
{
    static const TuttiLayerClass class = {draw, annotate, NULL, prepare, read_datum, find};
    Points *layer = tutti_plot_add_layer(self, &class, sizeof *layer, &points->style, points->n);
    TuttiPoints *copy = &layer->points;
    TuttiChart *chart = self->chart;

    *copy = *points;
    layer->layer.link = points->link;
    layer->marked_row = -1;
    copy->size_title = tutti_chart_copy_text(chart, points->size_title);
    copy->group_names = tutti_chart_copy_texts(chart, points->group_names);
    if (!points->borrowed) {
        copy->x = tutti_chart_copy(chart, points->x, points->n, sizeof(double));
        copy->y = tutti_chart_copy(chart, points->y, points->n, sizeof(double));
        copy->rows = tutti_chart_copy(chart, points->rows, points->n, sizeof(guint32));
        copy->sizes = tutti_chart_copy(chart, points->sizes, points->n, sizeof(double));
        copy->groups = tutti_chart_copy(chart, points->groups, points->n, sizeof(gint32));
    }
    layer->layer.has_dots = TRUE;
    for (int axis = 0; axis < 2; axis++) {
        layer->layer.values[axis] = axis == 0 ? copy->x : copy->y;
        tutti_layer_include(&layer->layer, axis, layer->layer.values[axis], points->n);
    }
    tutti_chart_add_key(chart, &layer->layer.style, TUTTI_GLYPH_DOT);
    for (guint i = 0; points->group_names != NULL && points->group_names[i] != NULL; i++)
        tutti_chart_add_key(chart, &(TuttiStyle){points->group_names[i], tutti_class_ink(i), i},
                            TUTTI_GLYPH_DOT);
}
