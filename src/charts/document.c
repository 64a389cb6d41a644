#include "charts/document.h"

#include "engine/base/error.h"
#include "engine/base/file.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

#define POINTS_PER_UNIT 0.75

static cairo_status_t
collect(void *closure, const unsigned char *data, unsigned int length)
{
    g_string_append_len(closure, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

static void
adopt_surface(TuttiDocument *self, cairo_surface_t *surface, double scale)
{
    self->cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_scale(self->cr, scale, scale);
}

char *
tutti_cairo_dup_text(const char *string, gssize length)
{
    g_autofree char *valid = g_utf8_make_valid(string, length);
    GString *drawable = g_string_new(NULL);

    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        gboolean is_none = (letter & 0xFFFE) == 0xFFFE || (letter >= 0xFDD0 && letter <= 0xFDEF);

        g_string_append_unichar(drawable, is_none ? 0xFFFD : letter);
    }
    return g_string_free(drawable, FALSE);
}

void
tutti_document_init_pdf(TuttiDocument *self, const char *title, double width, double height)
{
    g_autofree char *valid_title = tutti_cairo_dup_text(title != NULL ? title : "", -1);
    cairo_surface_t *surface;

    self->bytes = g_string_new(NULL);
    surface = cairo_pdf_surface_create_for_stream(collect, self->bytes, width * POINTS_PER_UNIT,
                                                  height * POINTS_PER_UNIT);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, valid_title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Tutti");
    adopt_surface(self, surface, POINTS_PER_UNIT);
}

void
tutti_document_init_svg(TuttiDocument *self, double width, double height, double scale)
{
    cairo_surface_t *surface;

    self->bytes = g_string_new(NULL);
    surface = cairo_svg_surface_create_for_stream(collect, self->bytes, width, height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    adopt_surface(self, surface, scale);
}

gboolean
tutti_cairo_check(cairo_status_t status, GError **error)
{
    return status == CAIRO_STATUS_SUCCESS ||
           tutti_fail(error, TUTTI_ERROR_LIMIT, _("The picture could not be drawn: %s"),
                      cairo_status_to_string(status));
}

gboolean
tutti_document_finish(TuttiDocument *self, GError **error)
{
    cairo_surface_t *surface = cairo_get_target(self->cr);

    cairo_surface_finish(surface);
    return tutti_cairo_check(cairo_status(self->cr), error) &&
           tutti_cairo_check(cairo_surface_status(surface), error);
}

gboolean
tutti_document_save(TuttiDocument *self, const char *path, const TuttiRun *run, GError **error)
{
    return tutti_document_finish(self, error) &&
           tutti_file_replace(path, self->bytes->str, self->bytes->len, run, error);
}

void
tutti_document_clear(TuttiDocument *self)
{
    cairo_destroy(self->cr);
    g_string_free(self->bytes, TRUE);
}
