/* Plain text, shortened to fit. Lines have one height whatever their script. */
#pragma once

#include "charts/canvas.h"

typedef enum {
    TUTTI_FONT_LABEL,
    TUTTI_FONT_TICK,
    TUTTI_FONT_SMALL, /* Where the usual size would leave something out. */
    TUTTI_FONT_VALUE,
    TUTTI_FONT_HEADING,
    TUTTI_FONT_BODY,
    TUTTI_FONT_TITLE,
    TUTTI_FONT_SMALL_TITLE,
} TuttiFont;

typedef struct {
    const char *string;
    TuttiFont font;
    TuttiInk ink;
    double max_width; /* 0 for any. */
    int max_lines;    /* 0 for one. */
    double align;     /* Of its lines among themselves: 0 at the left, 1 at the right. */
} TuttiText;

double tutti_font_height(TuttiFont font);

/* The text's box, where the point at these shares of its width and height lies at (x, y). */
TuttiBox tutti_text_place(const TuttiText *self, double x, double y, double x_share,
                          double y_share);

/* Gives the text as many lines as `height` holds. FALSE where it would still be shortened, or a
 * word broken. */
gboolean tutti_text_wrap(TuttiText *self, double height);

/* The same, in the small font if its own does not fit. */
gboolean tutti_text_fit(TuttiText *self, double height);

double tutti_text_width(const TuttiText *self);

TuttiBox tutti_text_draw(const TuttiText *self, TuttiCanvas *canvas, double x, double y,
                         double x_share, double y_share);

/* Reading upwards. The shares are of the text as it reads. */
void tutti_text_draw_upright(const TuttiText *self, TuttiCanvas *canvas, double x, double y,
                             double x_share, double y_share);

/* On a patch of paper, unless that would leave `bounds` or cover other words. */
gboolean tutti_text_try_tag(const TuttiText *self, TuttiCanvas *canvas, const TuttiBox *bounds,
                            double x, double y, double x_share, double y_share);
