#include "charts/canvas.h"

#define VECTOR_RESOLUTION 3
#define FINEST_RESOLUTION 4
#define TRACE_MARGIN 20
#define PALE_ALPHA 0.45
#define HATCH_PITCH 6
#define N_SHAPES 5

void
tutti_canvas_init(TuttiCanvas *self, cairo_t *cr, gboolean dark)
{
    cairo_surface_t *target = cairo_get_target(cr);
    double zoom = 1, device_scale, unused = 0;

    cairo_user_to_device_distance(cr, &zoom, &unused);
    cairo_surface_get_device_scale(target, &device_scale, &unused);
    *self = (TuttiCanvas){cr, dark, VECTOR_RESOLUTION, g_array_new(FALSE, FALSE, sizeof(TuttiBox))};
    if (cairo_surface_get_type(target) == CAIRO_SURFACE_TYPE_IMAGE)
        self->resolution = fmin(zoom * device_scale, FINEST_RESOLUTION);
    cairo_save(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
}

void
tutti_canvas_clear(TuttiCanvas *self)
{
    cairo_restore(self->cr);
    g_array_unref(self->taken);
}

void
tutti_canvas_set_color(TuttiCanvas *self, TuttiColor color, double alpha)
{
    cairo_set_source_rgba(self->cr, color.red, color.green, color.blue, alpha);
}

void
tutti_canvas_set_ink(TuttiCanvas *self, TuttiInk ink, double alpha)
{
    tutti_canvas_set_color(self, tutti_ink_color(ink, self->dark), alpha);
}

void
tutti_canvas_stroke(TuttiCanvas *self, const TuttiStyle *style, double width)
{
    static const struct {
        int n;
        double lengths[4];
    } dashes[] = {{0}, {2, {6, 4}}, {2, {2, 3}}, {4, {9, 3, 2, 3}}, {2, {13, 4}}};
    guint dash = style->variant % G_N_ELEMENTS(dashes);

    tutti_canvas_set_ink(self, style->ink, style->pale ? PALE_ALPHA : 1);
    cairo_set_line_width(self->cr, width);
    cairo_set_dash(self->cr, dashes[dash].lengths, dashes[dash].n, 0);
    cairo_stroke(self->cr);
    cairo_set_dash(self->cr, NULL, 0, 0);
}

/* Narrows `span` to the shares of a step that lie between `low` and `high`. */
static void
narrow(double span[2], double start, double step, double low, double high)
{
    if (step != 0) {
        double first = (low - start) / step, second = (high - start) / step;

        span[0] = fmax(span[0], fmin(first, second));
        span[1] = fmin(span[1], fmax(first, second));
    } else if (start < low || start > high) {
        span[1] = -1;
    }
}

void
tutti_canvas_trace(TuttiCanvas *self, const TuttiBox *frame, double x0, double y0, double x1,
                   double y1)
{
    double span[2] = {0, 1}, dx = x1 - x0, dy = y1 - y0, pen_x, pen_y;

    narrow(span, x0, dx, frame->x - TRACE_MARGIN, frame->x + frame->width + TRACE_MARGIN);
    narrow(span, y0, dy, frame->y - TRACE_MARGIN, frame->y + frame->height + TRACE_MARGIN);
    if (!isfinite(dx + dy) || span[0] > span[1])
        return;

    /* A segment that starts where the last one ended continues its dashes. */
    cairo_get_current_point(self->cr, &pen_x, &pen_y);
    if (!cairo_has_current_point(self->cr) || fabs(pen_x - x0) + fabs(pen_y - y0) > 0.02)
        cairo_move_to(self->cr, x0 + span[0] * dx, y0 + span[0] * dy);
    cairo_line_to(self->cr, x0 + span[1] * dx, y0 + span[1] * dy);
}

void
tutti_canvas_trace_rounded(TuttiCanvas *self, const TuttiBox *box, double radius)
{
    double r = fmin(radius, fmin(box->width, box->height) / 2);
    double right = box->x + box->width - r, bottom = box->y + box->height - r;

    cairo_new_sub_path(self->cr);
    cairo_arc(self->cr, right, box->y + r, r, -G_PI_2, 0);
    cairo_arc(self->cr, right, bottom, r, 0, G_PI_2);
    cairo_arc(self->cr, box->x + r, bottom, r, G_PI_2, G_PI);
    cairo_arc(self->cr, box->x + r, box->y + r, r, G_PI, 3 * G_PI_2);
    cairo_close_path(self->cr);
}

static void
hatch(TuttiCanvas *self, const TuttiBox *box)
{
    cairo_save(self->cr);
    cairo_rectangle(self->cr, box->x, box->y, box->width, box->height);
    cairo_clip(self->cr);
    for (int x = 0; x < box->width + box->height; x += HATCH_PITCH) {
        cairo_move_to(self->cr, box->x + x, box->y);
        cairo_rel_line_to(self->cr, -box->height, box->height);
    }
    tutti_canvas_stroke(self, &(TuttiStyle){.ink = TUTTI_INK_PAPER, .pale = TRUE}, 1.5);
    cairo_restore(self->cr);
}

void
tutti_canvas_patch(TuttiCanvas *self, const TuttiStyle *style, const TuttiBox *box)
{
    TuttiColor color =
        tutti_color_mix(tutti_ink_color(TUTTI_INK_PAPER, self->dark),
                        tutti_ink_color(style->ink, self->dark), style->pale ? PALE_ALPHA : 1);

    if (fmin(box->width, box->height) > 5)
        tutti_canvas_trace_rounded(self, box, 2.5);
    else
        cairo_rectangle(self->cr, box->x, box->y, box->width, box->height);
    tutti_canvas_set_color(self, color, 1);
    cairo_fill(self->cr);
    if (style->variant != 0)
        hatch(self, box);
}

static void
trace_shape(cairo_t *cr, guint variant, double x, double y, double radius)
{
    /* Each reach gives the polygon about the circle's area. */
    static const struct {
        int corners;
        double turn, reach;
    } shapes[N_SHAPES] = {
        {0}, {3, -G_PI_2, 1.45}, {4, G_PI_4, 1.25}, {4, 0, 1.3}, {3, G_PI_2, 1.45}};
    guint shape = variant % N_SHAPES;

    cairo_new_path(cr);
    if (shapes[shape].corners == 0)
        cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
    for (int i = 0; i < shapes[shape].corners; i++) {
        double angle = shapes[shape].turn + 2 * G_PI * i / shapes[shape].corners;

        cairo_line_to(cr, x + shapes[shape].reach * radius * cos(angle),
                      y + shapes[shape].reach * radius * sin(angle));
    }
    cairo_close_path(cr);
}

void
tutti_canvas_shape(TuttiCanvas *self, const TuttiStyle *style, double x, double y, double radius,
                   double alpha)
{
    trace_shape(self->cr, style->variant, x, y, radius);
    tutti_canvas_set_ink(self, style->ink, style->pale ? alpha * PALE_ALPHA : alpha);
    cairo_fill(self->cr);
}

void
tutti_canvas_dot(TuttiCanvas *self, const TuttiStyle *style, double x, double y, double radius,
                 double alpha)
{
    /* A rim of paper keeps large dots apart where they overlap. */
    if (radius > 3.5) {
        trace_shape(self->cr, style->variant, x, y, radius + 0.9);
        tutti_canvas_set_ink(self, TUTTI_INK_PAPER, alpha * alpha);
        cairo_fill(self->cr);
    }
    tutti_canvas_shape(self, style, x, y, radius, alpha);

    /* Past the last shape they come round again, hollow. */
    if (style->variant / N_SHAPES % 2 == 1) {
        trace_shape(self->cr, style->variant, x, y, radius / 2);
        tutti_canvas_set_ink(self, TUTTI_INK_PAPER, alpha);
        cairo_fill(self->cr);
    }
}

void
tutti_canvas_whisker(TuttiCanvas *self, double from, double to, double y)
{
    cairo_rectangle(self->cr, from, y - 0.7, to - from, 1.4);
    cairo_rectangle(self->cr, from - 0.7, y - 4, 1.4, 8);
    cairo_rectangle(self->cr, to - 0.7, y - 4, 1.4, 8);
    /* An outline shows it on a bar of nearly its own colour. */
    tutti_canvas_set_ink(self, TUTTI_INK_PAPER, 0.8);
    cairo_set_line_width(self->cr, 1.5);
    cairo_stroke_preserve(self->cr);
    tutti_canvas_set_ink(self, TUTTI_INK_TEXT, 1);
    cairo_fill(self->cr);
}

void
tutti_canvas_ring(TuttiCanvas *self, TuttiInk ink, double x, double y, double radius)
{
    trace_shape(self->cr, 0, x, y, radius);
    tutti_canvas_stroke(self, &(TuttiStyle){.ink = TUTTI_INK_PAPER}, 4.5);
    trace_shape(self->cr, 0, x, y, radius);
    tutti_canvas_stroke(self, &(TuttiStyle){.ink = ink}, 2);
}

void
tutti_canvas_paint(TuttiCanvas *self, cairo_surface_t *image, const TuttiBox *box,
                   cairo_filter_t filter)
{
    int width = cairo_image_surface_get_width(image);
    int height = cairo_image_surface_get_height(image);

    cairo_surface_mark_dirty(image);
    cairo_save(self->cr);
    cairo_translate(self->cr, box->x, box->y);
    cairo_scale(self->cr, box->width / width, box->height / height);
    cairo_set_source_surface(self->cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(self->cr), filter);
    cairo_paint(self->cr);
    cairo_restore(self->cr);
    cairo_surface_destroy(image);
}

gboolean
tutti_canvas_claim(TuttiCanvas *self, const TuttiBox *box, const TuttiBox *bounds)
{
    if (!tutti_box_contains(bounds, box->x, box->y, 1) ||
        !tutti_box_contains(bounds, box->x + box->width, box->y + box->height, 1))
        return FALSE;
    for (guint i = 0; i < self->taken->len; i++) {
        const TuttiBox *other = &g_array_index(self->taken, TuttiBox, i);

        if (box->x < other->x + other->width && other->x < box->x + box->width &&
            box->y < other->y + other->height && other->y < box->y + box->height)
            return FALSE;
    }
    g_array_append_val(self->taken, *box);
    return TRUE;
}
