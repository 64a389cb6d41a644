/* How a chart kind says what to draw: a chart has plots, a plot has two axes and layers. Every text
 * is plain, already translated, and copied, as is every array. A field left out takes its natural
 * value, and whatever is not finite is skipped. Ranges, ticks, the legend, tooltips and the table
 * of numbers follow from the layers.
 *
 *     TuttiChart *chart = tutti_chart_begin(analysis, _("Error by round"));
 *     TuttiPlot *plot = tutti_chart_add_plot(chart, NULL, &(TuttiAxis){_("Round"), .whole = TRUE},
 *                                            &(TuttiAxis){_("MSE"), .from_zero = TRUE});
 *     tutti_plot_add_line(plot, &(TuttiLine){{_("Held out")}, .n = n, .y = errors});
 */
#pragma once

#include "charts/chart.h"
#include "charts/theme.h"

typedef struct TuttiPlot TuttiPlot;

typedef enum {
    TUTTI_UNIT_NUMBER,
    TUTTI_UNIT_PERCENT, /* 0.5 reads “50%”. */
    TUTTI_UNIT_DATE,    /* Seconds since 1970. */
} TuttiUnit;

typedef struct {
    const char *title;
    /* NULL-terminated. Category i lies at i; on the y axis the first is at the top. */
    const char *const *categories;
    TuttiUnit unit;
    gboolean whole; /* Ticks only at whole numbers. */
    gboolean from_zero;
    double min, max;       /* Where they differ, the range, whatever the layers hold. */
    gboolean names_inside; /* Long categories of the y axis stand over their bars. */
    gboolean bare;         /* On both axes of a map whose numbers mean nothing: only a frame. */
} TuttiAxis;

typedef struct {
    const char *label; /* Names the layer in tooltips and tables, and once in the legend. */
    TuttiInk ink;
    guint variant;     /* The dash of a line, the shape of a dot, or a hatched bar; 0 is plain. */
    gboolean pale;     /* Set back, for context. */
    gboolean unlisted; /* Left out of the legend. */
    gboolean far;      /* The axes do not open for it: beyond them, it is marked at the edge. */
} TuttiStyle;

typedef enum {
    TUTTI_GLYPH_DOT,
    TUTTI_GLYPH_LINE,
    TUTTI_GLYPH_LINE_WITH_DOT,
    TUTTI_GLYPH_PATCH,
    TUTTI_GLYPH_INTERVAL,
} TuttiGlyph;

TuttiChart *tutti_chart_begin(TuttiAnalysis *analysis, const char *title);

/* The finding, in a sentence or two. */
void tutti_chart_set_subtitle(TuttiChart *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* On which fold it was measured: in the small print, unless its page says so. Frees `fold`. */
void tutti_chart_take_fold(TuttiChart *self, char *fold);

/* How it was measured, in small print under the plots. Frees `caption`, which may be NULL. */
void tutti_chart_take_caption(TuttiChart *self, char *caption);

/* What the plots need on screen, where the usual height would not suit them. */
void tutti_chart_set_plot_height(TuttiChart *self, double height);

/* A text that lives as long as the chart. */
const char *tutti_chart_print(TuttiChart *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Zeroed memory that lives as long as the chart. */
gpointer tutti_chart_alloc(TuttiChart *self, gsize n, gsize size);

/* Takes `memory`, which is freed with the chart. */
gpointer tutti_chart_keep(TuttiChart *self, gpointer memory);

/* A key for the legend beyond those of the layers, or ahead of them. */
void tutti_chart_add_key(TuttiChart *self, const TuttiStyle *style, TuttiGlyph glyph);

/* Several plots are laid out as a grid, each under its `title`. */
TuttiPlot *tutti_chart_add_plot(TuttiChart *self, const char *title, const TuttiAxis *x,
                                const TuttiAxis *y);

/* A shared axis has one range in all plots and is labelled only at the grid's edge. */
void tutti_chart_share_axes(TuttiChart *self, gboolean x, gboolean y);

/* A figure beside the plot's title. It is left out rather than shortened. */
void tutti_plot_set_note(TuttiPlot *self, const char *note);

/* A line of figures under the plot's title. */
void tutti_plot_set_caption(TuttiPlot *self, const char *caption);

/* Whether an axis can be shared without one plot's layers squashing those of the others. */
gboolean tutti_chart_has_alike_ranges(const TuttiChart *self, gboolean along_x);

/* Widens the y axis to the range of the layers added so far along x, so that y = x is seen whole.
 */
void tutti_plot_match_axes(TuttiPlot *self);

/* Which rows a mark, such as a bar or a cell, stands for: choosing it lists them. Nothing is
 * counted until then, so `rows` and `data` must be the analysis's or the chart's. */
struct TuttiRowLink {
    TuttiRows rows; /* Of the join's table: all that any mark may stand for. */
    gboolean (*holds)(gconstpointer data, gsize mark, gsize position); /* Among `rows`. */
    char *(*describe)(gconstpointer data, gsize mark);                 /* As a TuttiRowSet is. */
    gconstpointer data;
    gsize mark; /* The number of the layer's first mark. Its others count on from there. */
};

/* Dots, or their density where there are too many to tell apart. */
typedef struct {
    TuttiStyle style;
    gsize n;
    const double *x, *y; /* A NULL `x` counts from 1. */
    const guint32 *rows; /* Rows of the join's table; with them, dots can be chosen. */
    const double *sizes; /* Areas, where 1 is an ordinary dot. */
    const char *size_title;
    const gint32 *groups; /* Each group has its class ink, a shape and a key in the legend. */
    const char *const *group_names; /* NULL-terminated. */
    gboolean borrowed; /* The arrays are the analysis's or the chart's, so need no copying. */
    double radius;     /* Draws each of a few points solid and this large, however crowded. */
    gboolean rings;    /* Around points of another layer. */
    TuttiRowLink link;
} TuttiPoints;

void tutti_plot_add_points(TuttiPlot *self, const TuttiPoints *points);

typedef struct {
    TuttiStyle style;
    gsize n;
    const double *x, *y;  /* A NULL `x` counts from 1. */
    gboolean dots;        /* At every point. */
    gboolean marked;      /* With a few dots, whose shape tells it from the other lines. */
    const double *values; /* A third number for each point's tooltip. May be NULL. */
    const char *value_title;
} TuttiLine;

void tutti_plot_add_line(TuttiPlot *self, const TuttiLine *line);

/* Upright strokes at x = 1, 2 and so on. Where they would merge, evenly spaced ones stand for the
 * rest. */
typedef struct {
    TuttiStyle style;
    gsize n;
    const double *from, *to; /* A NULL `from` starts them all at `base`. */
    double base;
    int side; /* −1 or 1 moves them aside, so that two layers can share their places. */
    gboolean borrowed;
} TuttiSegments;

void tutti_plot_add_segments(TuttiPlot *self, const TuttiSegments *segments);

/* One bar. It lies down where the y axis has categories, and stands otherwise. */
typedef struct {
    TuttiStyle style;
    double at;
    double value, base;   /* It spans `base` to `base + value`, so bars can be stacked. */
    double thickness;     /* In units of `at`; 0 for the usual. */
    const char *text;     /* Written past the end of a bar that lies down. */
    gboolean text_inside; /* Needs a label. */
    gboolean dot;         /* A dot at its end instead, for values whose zero is far away. */
    const char *tip;      /* Instead of the usual tooltip. */
    TuttiRowLink link;
    double interval[2]; /* Where they differ, a whisker runs between these places. */
} TuttiBar;

void tutti_plot_add_bar(TuttiPlot *self, const TuttiBar *bar);

typedef enum {
    TUTTI_RULE_HORIZONTAL,
    TUTTI_RULE_VERTICAL,
    TUTTI_RULE_DIAGONAL, /* y = x */
} TuttiRuleDirection;

/* A reference line across the plot. */
typedef struct {
    TuttiStyle style;
    TuttiRuleDirection direction;
    double at;
    const char *text; /* Written beside it, unless it is diagonal. */
} TuttiPlotRule;

void tutti_plot_add_rule(TuttiPlot *self, const TuttiPlotRule *rule);

/* One place, pointed out with a ring and a few words. */
typedef struct {
    TuttiStyle style;
    double x, y;
    const char *text;
    gboolean bare; /* Only the words, on the place itself. */
} TuttiCallout;

void tutti_plot_add_callout(TuttiPlot *self, const TuttiCallout *callout);

/* A heat map of `values`, which are written where they fit, or pale regions in the class inks of
 * `groups`. */
typedef struct {
    const char *title; /* What the values are. */
    guint n_x, n_y;
    double x_min, x_max, y_min, y_max; /* The outer edges. Left out, cell i lies at i. */
    const double *values;              /* n_y rows of n_x, from `y_min`. */
    const double *shades;              /* Colour by these instead of the values. */
    double min, max;            /* The ends of the colour scale; left out, those of the data. */
    TuttiUnit unit, shade_unit; /* Of the values, and of the shades. */
    const char *shade_title;
    gboolean blank_zeros; /* Even where there is room to write them. */
    const gint32 *groups;
    const char *const *group_names; /* NULL-terminated. */
    const guint32 *rows; /* For each x, the row of the join's table that a click chooses. */
    TuttiRowLink link;   /* Its marks are numbered as `values` are. */
} TuttiCells;

void tutti_plot_add_cells(TuttiPlot *self, const TuttiCells *cells);

/* Tints a stretch of the x axis, and writes the style's label at its top. */
void tutti_plot_add_stretch(TuttiPlot *self, const TuttiStyle *style, double from, double to);

/* Over the `marked` ones among `n_y` rows of `n_x` cells, which fill the ranges given to the axes.
 */
void tutti_plot_add_hatching(TuttiPlot *self, const TuttiStyle *style, guint n_x, guint n_y,
                             const guint8 *marked);

/* The view's constant: a knob that is dragged along a curve. `data` must outlive the chart. */
typedef struct {
    TuttiStyle style;
    double natural; /* Where it is until the user moves it. */
    double (*height)(gconstpointer data, double constant);
    char *(*describe)(gconstpointer data, double constant);
    gconstpointer data;
} TuttiHandle;

void tutti_plot_add_handle(TuttiPlot *self, const TuttiHandle *handle);
