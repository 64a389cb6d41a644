#include "charts/document.h"
#include "charts/model.h"
#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/base/memory.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

#define UNITS_PER_INCH 96.0
/* A chart of this many units has text that is read at the back of a room. */
#define SLIDE_WIDTH 800.0
#define SLIDE_HEIGHT 500.0
#define SURROUND_HEIGHT 200.0
#define NAME_HEIGHT 14.5
/* Higher levels take twice as long to save a tenth. */
#define PNG_COMPRESSION "3"

static gboolean
has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');

    return dot != NULL && g_ascii_strcasecmp(dot + 1, extension) == 0;
}

static gboolean
check_size(const TuttiPicture *self, GError **error)
{
    if (self->width < TUTTI_PICTURE_MIN_WIDTH || self->height < TUTTI_PICTURE_MIN_HEIGHT ||
        MAX(self->width, self->height) > TUTTI_PICTURE_MAX_SIDE)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("A picture cannot be %1$d × %2$d pixels. Choose a size from %3$d × "
                            "%4$d up to %5$d × %5$d."),
                          self->width, self->height, TUTTI_PICTURE_MIN_WIDTH,
                          TUTTI_PICTURE_MIN_HEIGHT, TUTTI_PICTURE_MAX_SIDE);
    if (self->dpi != 0 &&
        !(self->dpi >= TUTTI_PICTURE_MIN_DPI && self->dpi <= TUTTI_PICTURE_MAX_DPI))
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("A picture cannot have %1$s DPI. Choose from %2$d to %3$d."),
                          tutti_format_number(self->dpi).text, TUTTI_PICTURE_MIN_DPI,
                          TUTTI_PICTURE_MAX_DPI);
    return TRUE;
}

gboolean
tutti_picture_check(const TuttiPicture *self, const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_basename(path);

    if (!has_extension(path, "png") && !has_extension(path, "svg") && !has_extension(path, "pdf"))
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("A chart cannot be saved as “%s”. End the name in .png, .svg or .pdf."),
                          name);
    return check_size(self, error);
}

/* Pixels to the unit; never so many that the chart has less room than its smallest layout. */
static double
choose_scale(const TuttiPicture *self)
{
    double wanted = self->dpi > 0
                        ? self->dpi / UNITS_PER_INCH
                        : fmax(fmin(self->width / SLIDE_WIDTH, self->height / SLIDE_HEIGHT), 1);

    return fmin(wanted, fmin((double)self->width / TUTTI_PICTURE_MIN_WIDTH,
                             (double)self->height / TUTTI_PICTURE_MIN_HEIGHT));
}

/* Without a DPI to keep to, the text shrinks until every category has room for its name. */
double
tutti_chart_choose_scale(const TuttiChart *chart, const TuttiPicture *picture)
{
    const TuttiPlot *plot = chart->plots->len > 0 ? chart->plots->pdata[0] : NULL;
    double needed = plot != NULL ? SURROUND_HEIGHT + NAME_HEIGHT * plot->y.n_categories : 1;
    double fitting = picture->height / needed;

    return picture->dpi == 0 && fitting >= 1 ? fmin(choose_scale(picture), fitting)
                                             : choose_scale(picture);
}

double
tutti_picture_get_dpi(const TuttiPicture *self)
{
    return round(self->dpi > 0 ? self->dpi : choose_scale(self) * UNITS_PER_INCH);
}

cairo_surface_t *
tutti_chart_render(TuttiChart *self, const TuttiPicture *picture, GError **error)
{
    cairo_surface_t *image;
    cairo_status_t status;
    double scale;
    cairo_t *cr;

    /* The image, the encoded file, and the layers drawn as images. */
    if (!check_size(picture, error) ||
        !tutti_memory_check(10.0 * picture->width * picture->height, error))
        return NULL;
    scale = tutti_chart_choose_scale(self, picture);
    image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, picture->width, picture->height);
    cr = cairo_create(image);
    cairo_scale(cr, scale, scale);
    tutti_chart_draw(self, cr, picture->width / scale, picture->height / scale, picture->dark);
    status = cairo_status(cr);
    cairo_destroy(cr);
    if (!tutti_cairo_check(status, error))
        g_clear_pointer(&image, cairo_surface_destroy);
    else
        cairo_surface_flush(image);
    return image;
}

/* Repacks the image's own memory as three bytes a pixel. */
static GdkPixbuf *
borrow_as_pixbuf(cairo_surface_t *image)
{
    int width = cairo_image_surface_get_width(image),
        height = cairo_image_surface_get_height(image);
    guchar *bytes = cairo_image_surface_get_data(image);

    for (gsize i = 0; i < (gsize)width * height; i++) {
        guint32 pixel;

        memcpy(&pixel, bytes + 4 * i, sizeof pixel);
        bytes[3 * i] = pixel >> 16;
        bytes[3 * i + 1] = pixel >> 8;
        bytes[3 * i + 2] = pixel;
    }
    return gdk_pixbuf_new_from_data(bytes, GDK_COLORSPACE_RGB, FALSE, 8, width, height, 3 * width,
                                    NULL, NULL);
}

static gboolean
export_png(TuttiChart *self, const TuttiPicture *picture, const char *path, const TuttiRun *run,
           GError **error)
{
    cairo_surface_t *image = tutti_chart_render(self, picture, error);
    g_autofree char *dpi_text = g_strdup_printf("%d", (int)tutti_picture_get_dpi(picture));
    g_autoptr(GdkPixbuf) pixbuf = NULL;
    g_autofree char *png = NULL;
    gboolean encoded;
    gsize size;

    if (image == NULL)
        return FALSE;
    pixbuf = borrow_as_pixbuf(image);
    encoded = gdk_pixbuf_save_to_buffer(pixbuf, &png, &size, "png", error, "x-dpi", dpi_text,
                                        "y-dpi", dpi_text, "compression", PNG_COMPRESSION, NULL);
    cairo_surface_destroy(image);
    return encoded && tutti_file_replace(path, png, size, run, error);
}

static gboolean
export_vector(TuttiChart *self, const TuttiPicture *picture, const char *path, const TuttiRun *run,
              GError **error)
{
    double scale = tutti_chart_choose_scale(self, picture);
    g_auto(TuttiDocument) document;

    if (has_extension(path, "pdf"))
        tutti_document_init_pdf(&document, self->title, picture->width / scale,
                                picture->height / scale);
    else
        tutti_document_init_svg(&document, picture->width, picture->height, scale);
    tutti_chart_draw(self, document.cr, picture->width / scale, picture->height / scale,
                     picture->dark);
    return tutti_document_save(&document, path, run, error);
}

gboolean
tutti_chart_save(TuttiChart *self, const TuttiPicture *picture, const char *path,
                 const TuttiRun *run, GError **error)
{
    if (!tutti_picture_check(picture, path, error))
        return FALSE;
    return has_extension(path, "png") ? export_png(self, picture, path, run, error)
                                      : export_vector(self, picture, path, run, error);
}
