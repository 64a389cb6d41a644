/* The legend flows in lines above the plots, so it never covers data. */
#include "charts/model.h"

#include <glib/gi18n-lib.h>

#define LINE_HEIGHT 19
#define GAP 16
#define GLYPH_GAP 6
#define RAMP_WIDTH 96

static double
glyph_width(TuttiGlyph glyph)
{
    return glyph == TUTTI_GLYPH_DOT || glyph == TUTTI_GLYPH_PATCH ? 11 : 22;
}

static void
draw_glyph(TuttiCanvas *canvas, const TuttiKey *key, double x, double y)
{
    double width = glyph_width(key->glyph);

    switch (key->glyph) {
    case TUTTI_GLYPH_DOT:
        tutti_canvas_dot(canvas, &key->style, x + width / 2, y, 4.2, 1);
        break;
    case TUTTI_GLYPH_LINE:
    case TUTTI_GLYPH_LINE_WITH_DOT:
        cairo_move_to(canvas->cr, x, y);
        cairo_line_to(canvas->cr, x + width, y);
        tutti_canvas_stroke(canvas, &key->style, 2);
        if (key->glyph == TUTTI_GLYPH_LINE_WITH_DOT)
            tutti_canvas_dot(canvas, &key->style, x + width / 2, y, 3.6, 1);
        break;
    case TUTTI_GLYPH_INTERVAL:
        tutti_canvas_whisker(canvas, x + 1, x + width - 1, y);
        break;
    case TUTTI_GLYPH_PATCH:
        tutti_canvas_patch(canvas, &key->style, &(TuttiBox){x, y - width / 2, width, width});
        break;
    }
}

static double
draw_words(TuttiCanvas *canvas, const char *words, double max_width, double x, double y)
{
    TuttiText text = {words, TUTTI_FONT_LABEL, TUTTI_INK_MUTED, max_width};

    return x + tutti_text_draw(&text, canvas, x, y, 0, 0.5).width + GLYPH_GAP;
}

/* Returns where it ends. */
static double
draw_ramp(TuttiCanvas *canvas, const TuttiRamp *ramp, const TuttiBox *area)
{
    double x = area->x, y = area->y + LINE_HEIGHT / 2.0, reach = fmax(-ramp->min, ramp->max);
    double lowest = ramp->min < 0 ? ramp->min / reach : 0;
    double highest = ramp->min < 0 ? ramp->max / reach : 1;
    cairo_pattern_t *gradient;

    if (ramp->title != NULL)
        x = draw_words(canvas, ramp->title, area->width - 2 * RAMP_WIDTH, x, y) + GLYPH_GAP;
    x = draw_words(canvas, tutti_unit_format(ramp->unit, ramp->min).text, 0, x, y);
    gradient = cairo_pattern_create_linear(x, 0, x + RAMP_WIDTH, 0);
    for (int i = 0; i <= 12; i++) {
        TuttiColor color = tutti_ramp_color(lowest + (highest - lowest) * i / 12, canvas->dark);

        cairo_pattern_add_color_stop_rgb(gradient, i / 12.0, color.red, color.green, color.blue);
    }
    tutti_canvas_trace_rounded(canvas, &(TuttiBox){x, y - 5, RAMP_WIDTH, 10}, 3);
    cairo_set_source(canvas->cr, gradient);
    cairo_fill(canvas->cr);
    cairo_pattern_destroy(gradient);
    x += RAMP_WIDTH + GLYPH_GAP;
    return draw_words(canvas, tutti_unit_format(ramp->unit, ramp->max).text, 0, x, y) + GAP;
}

static char *
describe_rest(guint n)
{
    /* Translators: ends a legend that has no room for all its entries. */
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "and %u more", "and %u more", n), n);
}

/* Lays the keys out from `x` on, and draws them unless `canvas` is NULL. Returns whether all fit.
 */
static gboolean
flow_keys(const TuttiChart *chart, TuttiCanvas *canvas, const TuttiBox *area, double x,
          TuttiFont font, double *height)
{
    double pitch = tutti_font_height(font) + 3, gap = font == TUTTI_FONT_LABEL ? GAP : GAP / 2.0;
    int line = 0, n_lines = (int)(CLAMP(floor(area->height / 80), 2.25, 4) * LINE_HEIGHT / pitch);
    double right = area->x + area->width;

    for (guint i = 0; i < chart->keys->len; i++) {
        const TuttiKey *key = &g_array_index(chart->keys, TuttiKey, i);
        TuttiText text = {key->style.label, font, TUTTI_INK_TEXT, area->width - 30};
        g_autofree char *words = describe_rest(chart->keys->len - i);
        TuttiText rest = {words, font, TUTTI_INK_MUTED};
        double indent = glyph_width(key->glyph) + GLYPH_GAP, y;
        double width = indent + tutti_text_width(&text);
        double reserve = i + 1 < chart->keys->len ? gap + tutti_text_width(&rest) : 0;

        if (x + width > right && line + 1 < n_lines) {
            x = area->x;
            line++;
        }
        y = area->y + (line + 0.5) * pitch;
        *height = fmax((line + 1) * pitch, LINE_HEIGHT);
        if (line + 1 == n_lines && x + width + reserve > right) {
            if (canvas != NULL)
                tutti_text_draw(&rest, canvas, x, y, 0, 0.5);
            return FALSE;
        }
        if (canvas != NULL) {
            draw_glyph(canvas, key, x, y);
            tutti_text_draw(&text, canvas, x + indent, y, 0, 0.5);
        }
        x += width + gap;
    }
    return TRUE;
}

double
tutti_legend_draw(const TuttiChart *chart, TuttiCanvas *canvas, const TuttiBox *area)
{
    double x = chart->ramp.shown ? draw_ramp(canvas, &chart->ramp, area) : area->x;
    double height = chart->ramp.shown ? LINE_HEIGHT : 0;
    gboolean fits = flow_keys(chart, NULL, area, x, TUTTI_FONT_LABEL, &height);

    flow_keys(chart, canvas, area, x, fits ? TUTTI_FONT_LABEL : TUTTI_FONT_SMALL, &height);
    return height;
}
