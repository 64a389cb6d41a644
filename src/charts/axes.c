#include "charts/axes.h"

#define LABEL_GAP 7
#define NAME_PITCH 11
/* In categories: where a name inside the plot ends, above the middle of its own. */
#define NAME_LIFT 0.15
#define FURTHEST_NUDGE 7
/* Names may take this many times their usual room, rather than be shortened. */
#define MOST_STRETCH 1.5
/* Categories that are wider than this keep their names level. */
#define WIDEST_UPRIGHT 110

typedef struct {
    int first, last, stride;
} Names;

void
tutti_axes_fit(TuttiPlot *plot)
{
    const TuttiBox *frame = &plot->frame;
    gboolean downwards = plot->y.axis.categories != NULL;
    TuttiZoom zoom = plot->chart->zoom;

    for (int axis = 0; axis < 2; axis++) {
        if (!tutti_plot_is_zoomable(plot, axis) && zoom.to[axis] - zoom.from[axis] < 1) {
            zoom.from[axis] = 0;
            zoom.to[axis] = 1;
        }
    }
    tutti_scale_fit(&plot->x, frame->x, frame->x + frame->width, zoom.from[0], zoom.to[0]);
    tutti_scale_fit(&plot->y, frame->y + (downwards ? 0 : frame->height),
                    frame->y + (downwards ? frame->height : 0), zoom.from[1], zoom.to[1]);
}

/* The categories that get a name: all in view, or evenly spaced ones where they are crowded. */
static Names
choose_names(const TuttiScale *scale)
{
    int stride = (int)ceil(NAME_PITCH / fabs(scale->factor) - 0.1);

    stride = MAX(stride, 1);
    return (Names){stride * (int)ceil(fmax(scale->from, 0) / stride),
                   (int)floor(fmin(scale->to, scale->n_categories - 1.0)), stride};
}

/* How an axis's names are written: all alike, each wrapped within one size. */
typedef struct {
    TuttiFont font;
    double max_width, max_height;
    double width, height; /* The most that one takes. */
    gboolean whole;       /* Whether none is shortened. */
} Lettering;

static double
get_pitch(const TuttiScale *scale)
{
    return fabs(scale->factor) * choose_names(scale).stride;
}

static TuttiText
name_text(const TuttiScale *scale, int index, const Lettering *lettering, double align,
          gboolean *whole)
{
    TuttiText text = {scale->axis.categories[index], lettering->font, TUTTI_INK_TEXT,
                      lettering->max_width, .align = align};
    gboolean fits = tutti_text_wrap(&text, lettering->max_height);

    if (whole != NULL)
        *whole &= fits;
    return text;
}

/* In the largest font, down to `least`, that keeps every name whole. */
static Lettering
choose_lettering(const TuttiScale *scale, double max_width, double max_height, TuttiFont least)
{
    Names names = choose_names(scale);
    double pitch = fabs(scale->factor);
    Lettering self = {pitch < 13   ? TUTTI_FONT_SMALL
                      : pitch < 18 ? TUTTI_FONT_TICK
                                   : TUTTI_FONT_LABEL};

    for (;; self.font++) {
        self = (Lettering){self.font, fmax(floor(max_width), 1), max_height, .whole = TRUE};
        for (int i = names.first; i <= names.last; i += names.stride) {
            TuttiText text = name_text(scale, i, &self, 0, &self.whole);
            TuttiBox box = tutti_text_place(&text, 0, 0, 0, 0);

            self.width = fmax(self.width, ceil(box.width) + 1);
            self.height = fmax(self.height, box.height);
        }
        if (self.whole || self.font >= least)
            return self;
    }
}

/* For names that run away from their axis, in `room`. */
static Lettering
letter_across(const TuttiScale *scale, double room, TuttiFont least)
{
    return choose_lettering(scale, room - LABEL_GAP, get_pitch(scale) - 1, least);
}

static double
measure_across(const TuttiScale *scale, double usual)
{
    Lettering lettering = letter_across(scale, usual, TUTTI_FONT_TICK);

    if (!lettering.whole)
        lettering = letter_across(scale, (1 + MOST_STRETCH) / 2 * usual, TUTTI_FONT_TICK);
    if (!lettering.whole)
        lettering = letter_across(scale, MOST_STRETCH * usual, TUTTI_FONT_SMALL);
    return lettering.width + LABEL_GAP;
}

/* For names under the x axis. Where they are not whole, they stand upright instead. */
static Lettering
letter_level(const TuttiScale *scale)
{
    double pitch = get_pitch(scale);

    return choose_lettering(scale, pitch - fmin(pitch / 10, 12),
                            3 * tutti_font_height(TUTTI_FONT_TICK), TUTTI_FONT_TICK);
}

static double
measure_ticks(const TuttiTicks *ticks)
{
    double widest = 0;

    for (guint i = 0; i < ticks->n; i++)
        widest =
            fmax(widest, tutti_text_width(&(TuttiText){ticks->labels[i].text, TUTTI_FONT_TICK}));
    return widest;
}

static void
find_y_ticks(const TuttiPlot *plot, TuttiTicks *ticks)
{
    tutti_scale_find_ticks(&plot->y, CLAMP(plot->frame.height / 6, 16, 38), ticks);
}

static void
find_x_ticks(const TuttiPlot *plot, TuttiTicks *ticks)
{
    double spacing = CLAMP(plot->frame.width / 7, 28, 62);

    for (int attempt = 0; attempt < 6; attempt++) {
        tutti_scale_find_ticks(&plot->x, spacing, ticks);
        if (ticks->n < 2 ||
            measure_ticks(ticks) + 12 <= (ticks->values[1] - ticks->values[0]) * plot->x.factor)
            return;
        spacing *= 1.5;
    }
}

static gboolean
names_stand_upright(const TuttiScale *scale)
{
    return get_pitch(scale) < WIDEST_UPRIGHT && !letter_level(scale).whole;
}

double
tutti_axes_measure_y(const TuttiPlot *plot, double most)
{
    TuttiTicks ticks;

    if (plot->y.axis.bare)
        return 0;
    if (plot->y.axis.names_inside)
        return LABEL_GAP;
    if (plot->y.axis.categories != NULL)
        return measure_across(&plot->y, most);
    find_y_ticks(plot, &ticks);
    return ceil(measure_ticks(&ticks)) + LABEL_GAP;
}

double
tutti_axes_measure_x(const TuttiPlot *plot, double most)
{
    if (plot->x.axis.bare)
        return 0;
    if (plot->x.axis.categories == NULL)
        return tutti_font_height(TUTTI_FONT_LABEL) + 4;
    return names_stand_upright(&plot->x) ? measure_across(&plot->x, most)
                                         : letter_level(&plot->x).height + 4;
}

static void
draw_hairline(TuttiCanvas *canvas, TuttiInk ink, double x, double y, double width, double height)
{
    cairo_rectangle(canvas->cr, floor(x), floor(y), width, height);
    tutti_canvas_set_ink(canvas, ink, 1);
    cairo_fill(canvas->cr);
}

static void
draw_y_ticks(const TuttiPlot *plot, TuttiCanvas *canvas, gboolean labelled)
{
    const TuttiBox *frame = &plot->frame;
    TuttiTicks ticks;

    find_y_ticks(plot, &ticks);
    for (guint i = 0; i < ticks.n; i++) {
        TuttiText text = {ticks.labels[i].text, TUTTI_FONT_TICK, TUTTI_INK_MUTED};
        double y = tutti_scale_place(&plot->y, ticks.values[i]);

        draw_hairline(canvas, TUTTI_INK_GRID, frame->x, y, frame->width, 1);
        if (labelled)
            tutti_text_draw(&text, canvas, frame->x - LABEL_GAP, y, 1, 0.5);
    }
}

static void
draw_x_ticks(const TuttiPlot *plot, TuttiCanvas *canvas, gboolean labelled, const TuttiBox *bounds)
{
    const TuttiBox *frame = &plot->frame;
    double top = frame->y + frame->height + 5;
    TuttiTicks ticks;

    find_x_ticks(plot, &ticks);
    for (guint i = 0; i < ticks.n; i++) {
        TuttiText text = {ticks.labels[i].text, TUTTI_FONT_TICK, TUTTI_INK_MUTED};
        double x = tutti_scale_place(&plot->x, ticks.values[i]);
        TuttiBox box = tutti_text_place(&text, x, top, 0.5, 0);
        double left = fmax(fmin(box.x, bounds->x + bounds->width - box.width), bounds->x);

        draw_hairline(canvas, TUTTI_INK_GRID, x, frame->y, 1, frame->height);
        if (labelled && fabs(left - box.x) <= FURTHEST_NUDGE)
            tutti_text_draw(&text, canvas, left, top, 0, 0);
    }
}

static void
draw_y_names(const TuttiPlot *plot, TuttiCanvas *canvas, double room)
{
    Names names = choose_names(&plot->y);
    Lettering lettering = letter_across(&plot->y, room, TUTTI_FONT_SMALL);

    for (int i = names.first; i <= names.last; i += names.stride) {
        TuttiText text = name_text(&plot->y, i, &lettering, 1, NULL);
        double y = tutti_scale_place(&plot->y, i);

        if (plot->y.ruled)
            draw_hairline(canvas, TUTTI_INK_GRID, plot->frame.x, y, plot->frame.width, 1);
        if (plot->y.axis.names_inside) {
            text =
                (TuttiText){text.string, plot->y.factor < 40 ? TUTTI_FONT_SMALL : TUTTI_FONT_LABEL,
                            text.ink, plot->frame.width - LABEL_GAP};
            tutti_text_fit(&text, 0);
            tutti_text_draw(&text, canvas, plot->frame.x + 3,
                            tutti_scale_place(&plot->y, i - NAME_LIFT), 0, 1);
        } else {
            tutti_text_draw(&text, canvas, plot->frame.x - LABEL_GAP, y, 1, 0.5);
        }
    }
}

static void
draw_x_names(const TuttiPlot *plot, TuttiCanvas *canvas, double room)
{
    Names names = choose_names(&plot->x);
    gboolean upright = names_stand_upright(&plot->x);
    Lettering lettering =
        upright ? letter_across(&plot->x, room, TUTTI_FONT_SMALL) : letter_level(&plot->x);
    double bottom = plot->frame.y + plot->frame.height;

    for (int i = names.first; i <= names.last; i += names.stride) {
        double x = tutti_scale_place(&plot->x, i);
        TuttiText text = name_text(&plot->x, i, &lettering, upright ? 1 : 0.5, NULL);

        if (upright)
            tutti_text_draw_upright(&text, canvas, x, bottom + LABEL_GAP, 1, 0.5);
        else
            tutti_text_draw(&text, canvas, x, bottom + 4, 0.5, 0);
    }
}

void
tutti_axes_draw(const TuttiPlot *plot, TuttiCanvas *canvas, double left_room, double bottom_room,
                const TuttiBox *bounds)
{
    const TuttiBox *frame = &plot->frame;

    if (plot->x.axis.bare && plot->y.axis.bare) {
        cairo_rectangle(canvas->cr, frame->x - 0.5, frame->y - 0.5, frame->width + 1,
                        frame->height + 1);
        tutti_canvas_stroke(canvas, &(TuttiStyle){.ink = TUTTI_INK_FAINT}, 1);
        return;
    }
    if (plot->x.axis.categories == NULL)
        draw_x_ticks(plot, canvas, bottom_room > 0, bounds);
    else if (bottom_room > 0)
        draw_x_names(plot, canvas, bottom_room);

    if (plot->y.axis.categories == NULL) {
        draw_y_ticks(plot, canvas, left_room > 0);
        draw_hairline(canvas, TUTTI_INK_FAINT, frame->x, frame->y + frame->height, frame->width, 1);
    } else if (left_room > 0) {
        draw_y_names(plot, canvas, left_room);
    }
}
