#include "charts/layers/raster.h"

#define MOST_PIXELS 16e6
#define DOT_RADIUS 1.5
#define WIDEST_STAMP 15
/* What one point adds to a pixel that it covers whole. */
#define WHOLE 16
#define SHADES_PER_DOUBLING 16
#define N_SHADES (32 * SHADES_PER_DOUBLING)

void
tutti_raster_init(TuttiRaster *self, const TuttiPlot *plot, const TuttiCanvas *canvas)
{
    const TuttiBox *frame = &plot->frame;
    double resolution = fmin(canvas->resolution, sqrt(MOST_PIXELS / frame->width / frame->height));
    int width = (int)ceil(frame->width * resolution),
        height = (int)ceil(frame->height * resolution);

    *self = (TuttiRaster){
        .width = width,
        .height = height,
        .resolution = resolution,
        .x_origin = plot->x.from,
        .x_factor = plot->x.factor * width / frame->width,
        .y_origin = tutti_scale_value(&plot->y, frame->y),
        .y_factor = plot->y.factor * height / frame->height,
        .frame = frame,
        .pixels = g_new0(guint32, (gsize)width * height),
    };
}

void
tutti_raster_clear(TuttiRaster *self)
{
    g_clear_pointer(&self->pixels, g_free);
}

static double
measure_cover(double dx, double dy, double radius)
{
    double cover = radius + 0.5 - sqrt(dx * dx + dy * dy);

    return CLAMP(cover, 0, 1);
}

/* Spreads each pixel's count over a dot. The result has a border of `reach` pixels. */
static guint32 *
stamp_dots(const TuttiRaster *self, int reach, double radius)
{
    int side = 2 * reach + 1;
    gsize stride = self->width + 2 * reach;
    guint32 *sums = g_new0(guint32, stride * (self->height + 2 * reach));
    guint32 stamp[WIDEST_STAMP][WIDEST_STAMP];

    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            stamp[y][x] = (guint32)lrint(WHOLE * measure_cover(x - reach, y - reach, radius));
    for (gsize row = 0; row < (gsize)self->height; row++) {
        for (gsize column = 0; column < (gsize)self->width; column++) {
            guint32 count = MIN(self->pixels[row * self->width + column], 1 << 20);

            for (int y = 0; count > 0 && y < side; y++)
                for (int x = 0; x < side; x++)
                    sums[(row + y) * stride + column + x] += count * stamp[y][x];
        }
    }
    return sums;
}

/* A logarithm in steps, read from the bits of a float. */
static guint
find_shade(guint32 sum)
{
    union {
        float number;
        guint32 bits;
    } value = {(float)sum};

    return MIN((value.bits >> 19) - 127 * SHADES_PER_DOUBLING, N_SHADES - 1);
}

static void
mix_shades(guint32 *shades, const TuttiStyle *style, gboolean dark, guint32 largest)
{
    TuttiColor color = tutti_ink_color(style->ink, dark);
    TuttiColor deep = tutti_color_deepen(color, dark);
    double doublings = log2(fmax(largest / (double)WHOLE, 12));

    for (guint i = 0; i <= find_shade(MAX(largest, 1)); i++) {
        double count = ldexp(1 + i % SHADES_PER_DOUBLING / (double)SHADES_PER_DOUBLING,
                             (int)(i / SHADES_PER_DOUBLING)) /
                       WHOLE;
        double level = CLAMP(log2(count) / doublings, 0, 1);
        double alpha = fmin(count, 1) * fmin(0.5 + 0.85 * level, 1);

        shades[i] = tutti_color_pack(tutti_color_mix(color, deep, fmax(level - 0.5, 0) * 2),
                                     style->pale ? alpha * 0.4 : alpha);
    }
}

void
tutti_raster_paint_density(TuttiRaster *self, TuttiCanvas *canvas, const TuttiStyle *style)
{
    double radius = DOT_RADIUS * self->resolution;
    int reach = MIN((int)ceil(radius - 0.5), WIDEST_STAMP / 2);
    gsize stride = self->width + 2 * reach;
    g_autofree guint32 *sums = stamp_dots(self, reach, radius);
    guint32 shades[N_SHADES], largest = 0;

    for (gsize i = 0; i < stride * (self->height + 2 * reach); i++)
        largest = MAX(largest, sums[i]);
    mix_shades(shades, style, canvas->dark, largest);
    for (gsize row = 0; row < (gsize)self->height; row++) {
        const guint32 *line = sums + (row + reach) * stride + reach;

        for (gsize column = 0; column < (gsize)self->width; column++)
            if (line[column] > 0)
                self->pixels[row * self->width + column] = shades[find_shade(line[column])];
    }
    tutti_raster_paint_dots(self, canvas);
}

/* All four channels times `share` / 256. */
static guint32
dim(guint32 color, guint32 share)
{
    return ((color & 0xff00ff) * share >> 8 & 0xff00ff) |
           ((color >> 8 & 0xff00ff) * share & 0xff00ff00);
}

void
tutti_raster_blend_dot(TuttiRaster *self, double x, double y, double radius, guint32 color)
{
    double column = (x - self->x_origin) * self->x_factor;
    double row = (y - self->y_origin) * self->y_factor;
    double reach = radius * self->resolution;
    int left = MAX((int)(column - reach), 0), right = MIN((int)(column + reach), self->width - 1);
    int top = MAX((int)(row - reach), 0), bottom = MIN((int)(row + reach), self->height - 1);

    for (int j = top; j <= bottom; j++) {
        for (int i = left; i <= right; i++) {
            guint32 *pixel = &self->pixels[(gsize)j * self->width + i];
            guint32 ink =
                dim(color, (guint32)(256 * measure_cover(i + 0.5 - column, j + 0.5 - row, reach)));

            *pixel = ink + dim(*pixel, 256 - (ink >> 24));
        }
    }
}

void
tutti_raster_paint_dots(TuttiRaster *self, TuttiCanvas *canvas)
{
    static const cairo_user_data_key_t key;
    cairo_surface_t *image = cairo_image_surface_create_for_data(
        (guchar *)self->pixels, CAIRO_FORMAT_ARGB32, self->width, self->height, self->width * 4);

    /* A PDF or SVG may hold on to the image until its page ends. */
    cairo_surface_set_user_data(image, &key, g_steal_pointer(&self->pixels), g_free);
    tutti_canvas_paint(canvas, image, self->frame, CAIRO_FILTER_BILINEAR);
}
