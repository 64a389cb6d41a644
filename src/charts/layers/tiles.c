#include "charts/layers/tiles.h"

#define SIDE 128
#define N_TILES (SIDE * SIDE)
/* A tile is sampled where it has more points than this for each unit of area that it covers. */
#define SAMPLES_PER_UNIT 5

/* A place within a tile, from 0 to 1, which floats hold precisely enough. */
typedef struct {
    float x, y;
} Spot;

typedef struct {
    int left, right, low, high;
} Block;

struct TuttiTiles {
    const TuttiPlot *plot;
    double x_min, y_min, width, height; /* The last two are those of a tile. */
    guint32 starts[N_TILES + 2];        /* The tile after the last holds what is not finite. */
    Spot *spots;
    guint32 *indices;
};

static double
measure_tile(const double *values, gsize n, double *min)
{
    TuttiScale range;

    tutti_scale_init(&range, &(TuttiAxis){NULL});
    tutti_scale_include_all(&range, values, n);
    *min = isfinite(range.low) ? range.low : 0;
    return (range.high > range.low ? range.high - range.low : fmax(fabs(*min), 1) * 1e-9) *
           1.000001 / SIDE;
}

static inline guint
locate(const TuttiTiles *self, double x, double y, Spot *spot)
{
    double column = (x - self->x_min) / self->width, row = (y - self->y_min) / self->height;

    if (!(column >= 0 && column < SIDE && row >= 0 && row < SIDE))
        return N_TILES;
    *spot = (Spot){(float)(column - (int)column), (float)(row - (int)row)};
    return (int)row * SIDE + (int)column;
}

TuttiTiles *
tutti_tiles_new(TuttiPlot *plot, gsize n, const double *x, const double *y)
{
    TuttiTiles *self = tutti_chart_alloc(plot->chart, 1, sizeof *self);
    g_autofree guint32 *next = NULL;
    Spot spot = {0};

    self->plot = plot;
    self->width = measure_tile(x, n, &self->x_min);
    self->height = measure_tile(y, n, &self->y_min);
    self->spots = tutti_chart_alloc(plot->chart, n, sizeof *self->spots);
    self->indices = tutti_chart_alloc(plot->chart, n, sizeof *self->indices);

    for (gsize i = 0; i < n; i++)
        self->starts[locate(self, tutti_value_at(x, i), y[i], &spot) + 1]++;
    for (guint tile = 0; tile <= N_TILES; tile++)
        self->starts[tile + 1] += self->starts[tile];
    next = g_memdup2(self->starts, sizeof self->starts);

    /* Visiting the points in scattered order makes the start of each tile a fair sample of it. */
    for (gsize run = 0, n_runs = (n + 7) / 8, scattered = 0; run < n_runs; run++) {
        scattered = (scattered + 2654435761U) % n_runs;
        for (gsize i = 8 * scattered; i < MIN(8 * scattered + 8, n); i++) {
            guint32 place = next[locate(self, tutti_value_at(x, i), y[i], &spot)]++;

            self->spots[place] = spot;
            self->indices[place] = i;
        }
    }
    return self;
}

static int
find_line(const TuttiScale *scale, double place, double min, double size)
{
    return (int)fmin(fmax((tutti_scale_value(scale, place) - min) / size, 0), SIDE - 1);
}

static Block
find_block(const TuttiTiles *self, const TuttiBox *box)
{
    const TuttiPlot *plot = self->plot;
    int top = find_line(&plot->y, box->y, self->y_min, self->height);
    int bottom = find_line(&plot->y, box->y + box->height, self->y_min, self->height);

    return (Block){find_line(&plot->x, box->x, self->x_min, self->width),
                   find_line(&plot->x, box->x + box->width, self->x_min, self->width),
                   MIN(top, bottom), MAX(top, bottom)};
}

static inline void
get_place(const TuttiTiles *self, int column, int row, guint32 index, double *x, double *y)
{
    *x = self->x_min + (column + (double)self->spots[index].x) * self->width;
    *y = self->y_min + (row + (double)self->spots[index].y) * self->height;
}

/* Calls `visit` on the points of a block, until it returns FALSE. */
static inline gboolean
visit_block(const TuttiTiles *self, Block block,
            gboolean (*visit)(guint32 index, double x, double y, gpointer data), gpointer data)
{
    for (int row = block.low; row <= block.high; row++) {
        for (int column = block.left; column <= block.right; column++) {
            const guint32 *starts = &self->starts[row * SIDE + column];

            for (guint32 i = starts[0]; i < starts[1]; i++) {
                double x, y;

                get_place(self, column, row, i, &x, &y);
                if (!visit(self->indices[i], tutti_scale_place(&self->plot->x, x),
                           tutti_scale_place(&self->plot->y, y), data))
                    return FALSE;
            }
        }
    }
    return TRUE;
}

typedef struct {
    const TuttiBox *frame;
    GArray *indices;
    gsize most;
} Listing;

static gboolean
list_point(guint32 index, double x, double y, gpointer data)
{
    Listing *listing = data;

    if (tutti_box_contains(listing->frame, x, y, 0))
        g_array_append_val(listing->indices, index);
    return listing->indices->len <= listing->most;
}

GArray *
tutti_tiles_list(const TuttiTiles *self, gsize most)
{
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(guint32));
    Listing listing = {&self->plot->frame, indices, most};

    if (!visit_block(self, find_block(self, listing.frame), list_point, &listing))
        return NULL;
    return g_steal_pointer(&indices);
}

void
tutti_tiles_count(const TuttiTiles *self, TuttiRaster *raster)
{
    const TuttiPlot *plot = self->plot;
    Block block = find_block(self, &plot->frame);
    double area = (self->width * plot->x.factor + 1) * (self->height * fabs(plot->y.factor) + 1);

    for (int row = block.low; row <= block.high; row++) {
        for (int column = block.left; column <= block.right; column++) {
            const guint32 *starts = &self->starts[row * SIDE + column];
            guint32 n = starts[1] - starts[0];
            guint32 weight = (guint32)(n / (SAMPLES_PER_UNIT * area)) + 1;

            for (guint32 i = 0, n_samples = n / weight; i < n_samples; i++) {
                double x, y;

                get_place(self, column, row, starts[0] + i, &x, &y);
                tutti_raster_count(raster, x, y, weight);
            }
        }
    }
}

typedef struct {
    double x, y, least;
    gssize nearest;
} Search;

static gboolean
compare_point(guint32 index, double x, double y, gpointer data)
{
    Search *search = data;
    double distance = (x - search->x) * (x - search->x) + (y - search->y) * (y - search->y);

    if (distance < search->least) {
        search->least = distance;
        search->nearest = index;
    }
    return TRUE;
}

gssize
tutti_tiles_find(const TuttiTiles *self, double x, double y)
{
    TuttiBox near = {x - TUTTI_REACH, y - TUTTI_REACH, 2 * TUTTI_REACH, 2 * TUTTI_REACH};
    Search search = {x, y, TUTTI_REACH * TUTTI_REACH, -1};

    visit_block(self, find_block(self, &near), compare_point, &search);
    return search.nearest;
}
