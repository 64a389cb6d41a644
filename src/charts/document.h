/* A PDF or SVG that is made in memory, so that its file is replaced whole or not at all. */
#pragma once

#include "engine/base/run.h"

#include <cairo.h>

typedef struct {
    GString *bytes;
    cairo_t *cr; /* Draws in the chart's units. */
} TuttiDocument;

/* `width` and `height` are in the chart's units. */
void tutti_document_init_pdf(TuttiDocument *self, const char *title, double width, double height);

/* `width` and `height` are in pixels, of which there are `scale` to the unit. */
void tutti_document_init_svg(TuttiDocument *self, double width, double height, double scale);

/* Completes `bytes`. Saving does so too. */
gboolean tutti_document_finish(TuttiDocument *self, GError **error);
gboolean tutti_document_save(TuttiDocument *self, const char *path, const TuttiRun *run,
                             GError **error);
void tutti_document_clear(TuttiDocument *self);

/* FALSE, with the reason, where drawing has failed. */
gboolean tutti_cairo_check(cairo_status_t status, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiDocument, tutti_document_clear)

/* Text that cairo accepts: it fails a whole PDF for a noncharacter such as U+FFFF. */
char *tutti_cairo_dup_text(const char *string, gssize length);
