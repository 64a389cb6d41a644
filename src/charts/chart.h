/* A chart holds what it draws, and draws it alike on screen and in every export. Building one may
 * be slow and is done off the main thread; after that it belongs to one thread at a time. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/analysis/view.h"
#include "engine/data/row-set.h"

#include <cairo.h>

typedef struct TuttiChart TuttiChart;

/* The parts of a view that a chart is built from. The chosen row and the constant are marks that
 * tutti_chart_mark() moves without rebuilding, unless TUTTI_USES_ROW says otherwise. */
typedef enum {
    TUTTI_USES_MEMBER = 1 << 0,
    TUTTI_USES_COLUMN = 1 << 1,
    TUTTI_USES_ROW = 1 << 2,
    TUTTI_USES_ENSEMBLE = 1 << 3,
    TUTTI_USES_ROUND = 1 << 4,
    TUTTI_USES_FEATURES = 1 << 5,
    TUTTI_USES_TREE = 1 << 6,
    TUTTI_USES_SETTING = 1 << 7,
    TUTTI_USES_CLASS = 1 << 8,
    TUTTI_USES_WHAT_IF = 1 << 9,
} TuttiViewUse;

typedef struct {
    const char *id;           /* As in `--chart KIND=FILE`. */
    const char *title, *help; /* To be passed through gettext. */
    const char *panel;        /* Its id, such as "baseline". */
    TuttiViewUse uses;

    /* Optional: the member whose study it draws, or NULL where there is none. */
    const TuttiTrained *(*studied)(const TuttiAnalysis *analysis, const TuttiView *view);

    /* NULL where there is something to draw; else why not, translated. */
    const char *(*why_not)(const TuttiAnalysis *analysis, const TuttiView *view);
    TuttiChart *(*build)(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run,
                         GError **error);

    /* In place of the three above, for a lesson's chart, which is in no table and has no analysis.
     */
    TuttiChart *(*build_from)(gconstpointer state, const TuttiRun *run, GError **error);
} TuttiChartKind;

/* NULL-terminated, each panel's main chart first. */
const TuttiChartKind *const *tutti_chart_kinds(void);
const TuttiChartKind *tutti_chart_kind_find(const char *id, GError **error);

/* Whether `why_not` must wait for a study, and measuring that study. A new chart does both. */
gboolean tutti_chart_kind_awaits_study(const TuttiChartKind *kind, const TuttiAnalysis *analysis,
                                       const TuttiView *view);
gboolean tutti_chart_kind_measure(const TuttiChartKind *kind, const TuttiAnalysis *analysis,
                                  const TuttiView *view, const TuttiRun *run, GError **error);

TuttiChart *tutti_chart_new(const TuttiChartKind *kind, TuttiAnalysis *analysis,
                            const TuttiView *view, const TuttiRun *run, GError **error);
void tutti_chart_free(TuttiChart *self);
void tutti_chart_mark(TuttiChart *self, const TuttiView *view);
void tutti_chart_draw(TuttiChart *self, cairo_t *cr, double width, double height, gboolean dark);

/* Spends time now so that later drawing and probing are quick. Only for charts on screen: where
 * points are far denser than pixels, it draws a sample of them. */
void tutti_chart_prepare(TuttiChart *self);

/* Keeps the title this far from the right edge, where a window has its buttons. */
void tutti_chart_reserve_corner(TuttiChart *self, double width);

/* For a page that states the finding itself. Leaves out the footer, and the subtitle while it only
 * repeats `said`, which may be NULL. */
void tutti_chart_avoid_repeating(TuttiChart *self, const char *said);

/* The finding; NULL where there is none. */
const char *tutti_chart_get_subtitle(const TuttiChart *self);

/* The height at which a chart of that width has room for all its plots and categories. */
double tutti_chart_natural_height(const TuttiChart *self, double width);

/* The height under which some of its categories would go unnamed. */
double tutti_chart_least_height(const TuttiChart *self);

/* The part of each axis that is shown, as shares of the range that it opens on. Where wild values
 * lie beyond that, so may the shares. */
typedef struct {
    double from[2], to[2];
} TuttiZoom;

#define TUTTI_ZOOM_INIT ((TuttiZoom){.to = {1, 1}})

gboolean tutti_zoom_is_set(const TuttiZoom *zoom);
TuttiZoom tutti_chart_get_zoom(const TuttiChart *self);
void tutti_chart_set_zoom(TuttiChart *self, TuttiZoom zoom);
gboolean tutti_chart_is_zoomed(const TuttiChart *self);

/* Places and distances below are those of the latest drawing. A place outside every plot zooms
 * about the middle. */
void tutti_chart_zoom(TuttiChart *self, double x, double y, double factor);
void tutti_chart_pan(TuttiChart *self, double dx, double dy);

/* A place in a plot, in its data's coordinates. */
typedef struct {
    guint plot;
    double x, y;
    double x_unit, y_unit;             /* How much each grows from one pixel to the next. */
    double x_min, x_max, y_min, y_max; /* What the plot shows. */
} TuttiSpot;

/* FALSE outside every plot. */
gboolean tutti_chart_locate(const TuttiChart *self, double x, double y, TuttiSpot *spot);

/* By so many pixels, but no farther than the plot's edge. */
TuttiSpot tutti_spot_moved(const TuttiSpot *self, double dx, double dy);

typedef struct TuttiRowLink TuttiRowLink;

typedef struct {
    char *text;               /* Plain. */
    gssize row;               /* Of the join's table, or -1. */
    cairo_rectangle_t area;   /* Of the thing found; of no size for a dot. */
    const TuttiRowLink *link; /* The chart's own, where the thing stands for rows; else NULL. */
    gsize mark;
    const char *toggled; /* The chart's own: the view's next `tree_toggled`, or NULL. */
} TuttiProbe;

/* What is at a place, if anything. */
gboolean tutti_chart_probe(TuttiChart *self, double x, double y, TuttiProbe *probe);

/* For the keyboard: moves a cursor over the data by `steps`, and tells what is there. */
gboolean tutti_chart_step(TuttiChart *self, int steps, TuttiProbe *probe);

/* Puts the cursor where it is in an `earlier` chart that begins with the same data. */
void tutti_chart_copy_cursor(TuttiChart *self, const TuttiChart *earlier);

/* The rows that the thing stands for; NULL where there are none. Its chart must still exist. */
TuttiRowSet *tutti_probe_dup_rows(const TuttiProbe *self);
void tutti_probe_clear(TuttiProbe *self);

/* The constant that a drag to this place means; NaN where the chart has none. */
double tutti_chart_constant_at(const TuttiChart *self, double x);

/* The constant, moved by a share of its axis; NaN where the chart has none. */
double tutti_chart_constant_moved(const TuttiChart *self, double share);

/* For screen readers, and its numbers as tab-separated text that is safe in a spreadsheet. */
char *tutti_chart_describe(const TuttiChart *self);
char *tutti_chart_tabulate(const TuttiChart *self);

typedef struct {
    int width, height; /* In pixels. */
    double dpi;        /* 0 to choose one that suits the size. */
    gboolean dark;
} TuttiPicture;

#define TUTTI_PICTURE_DEFAULTS                                                                     \
    {                                                                                              \
        .width = 1600, .height = 1000                                                              \
    }
#define TUTTI_PICTURE_INIT ((TuttiPicture)TUTTI_PICTURE_DEFAULTS)

#define TUTTI_PICTURE_MIN_WIDTH 360
#define TUTTI_PICTURE_MIN_HEIGHT 260
#define TUTTI_PICTURE_MAX_SIDE 16000
#define TUTTI_PICTURE_MIN_DPI 36
#define TUTTI_PICTURE_MAX_DPI 2400

/* Whether such a picture can be exported to such a name, so that it is known before the work. */
gboolean tutti_picture_check(const TuttiPicture *self, const char *path, GError **error);

/* Its own, or else the one that suits its size. */
double tutti_picture_get_dpi(const TuttiPicture *self);

/* The pixels to a unit at which the chart fills such a picture. */
double tutti_chart_choose_scale(const TuttiChart *chart, const TuttiPicture *picture);

/* As an image surface. */
cairo_surface_t *tutti_chart_render(TuttiChart *self, const TuttiPicture *picture, GError **error);

/* PNG, SVG or PDF, by the extension of `path`. Cancelling leaves an earlier file as it was. */
gboolean tutti_chart_save(TuttiChart *self, const TuttiPicture *picture, const char *path,
                          const TuttiRun *run, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiChart, tutti_chart_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiProbe, tutti_probe_clear)
