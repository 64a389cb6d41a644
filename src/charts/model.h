/* The inside of a chart, for the code that lays it out, and for its layers. */
#pragma once

#include "charts/scale.h"
#include "charts/text.h"

/* How far from the pointer a thing is still found. */
#define TUTTI_REACH 14

/* One of the things that a layer draws, as tooltips and tables tell it. */
typedef struct {
    const char *label;
    double x, y;
    double value; /* NaN where there is none. */
    const char *value_title;
    TuttiUnit value_unit;
    gssize row;
    const char *tip;
    TuttiBox area; /* In the latest drawing. */
    const TuttiRowLink *link;
    gsize mark;
    const char *toggled;
} TuttiDatum;

typedef struct TuttiLayer TuttiLayer;

/* Any may be NULL, except `read` where the layer has data. */
typedef struct {
    void (*draw)(TuttiLayer *self, TuttiCanvas *canvas);
    /* Marks and words, over all the layers. */
    void (*annotate)(TuttiLayer *self, TuttiCanvas *canvas);
    /* Asks its scales for room, before they are fitted. */
    void (*measure)(TuttiLayer *self);
    void (*prepare)(TuttiLayer *self);
    void (*read)(const TuttiLayer *self, gsize index, TuttiDatum *datum);
    /* The datum nearest to a place, or −1: for layers too large to be read one by one. */
    gssize (*find)(const TuttiLayer *self, double x, double y);
} TuttiLayerClass;

struct TuttiLayer {
    const TuttiLayerClass *class;
    TuttiPlot *plot;
    TuttiStyle style;
    gsize n_data;
    gboolean is_named; /* Its one datum is a value of the category on the y axis. */
    gboolean backdrop; /* Found only where nothing else is near. */
    TuttiRowLink link; /* Without `holds` where its data stand for no sets of rows. */

    /* Each for x, then y. */
    TuttiRange bulk[2], interval[2];
    const double *values[2]; /* Where not NULL, the data that is marked at the edge if cut off. */
    gboolean has_dots;       /* Whether those are counted there. */
};

struct TuttiPlot {
    TuttiChart *chart;
    const char *title, *note, *caption;
    TuttiScale x, y;
    double upright_rule; /* Where its last vertical reference line stands, or NaN. */

    GPtrArray *layers;
    TuttiBox frame;
};

static inline TuttiScale *
tutti_plot_get_scale(TuttiPlot *self, int axis)
{
    return axis == 0 ? &self->x : &self->y;
}

typedef struct {
    TuttiStyle style;
    TuttiGlyph glyph;
} TuttiKey;

/* A heat map's colour scale. */
typedef struct {
    gboolean shown;
    const char *title;
    double min, max;
    TuttiUnit unit;
} TuttiRamp;

struct TuttiChart {
    TuttiAnalysis *analysis;
    GPtrArray *memory;
    const char *title, *subtitle, *caption;
    const char *fold, *footer; /* What the scores are of, and for. Either may be NULL. */
    GPtrArray *plots;
    gboolean share_x, share_y;
    double plot_height; /* 0 for the usual. */
    GArray *keys;
    TuttiRamp ramp;

    double corner;
    gboolean subtitle_said, fold_said, footer_said;
    TuttiZoom zoom;
    gssize row;
    double constant;
    const TuttiPlot *handle_plot; /* The one with the constant's knob, or NULL. */
    double natural_constant;
    gssize cursor; /* The keyboard's datum, counted through all layers, or −1. */
};

/* `size` is that of a struct that starts with a TuttiLayer. */
gpointer tutti_plot_add_layer(TuttiPlot *self, const TuttiLayerClass *class, gsize size,
                              const TuttiStyle *style, gsize n_data);

/* Each gives NULL for NULL. */
gconstpointer tutti_chart_copy(TuttiChart *self, gconstpointer array, gsize n, gsize size);
const char *tutti_chart_copy_text(TuttiChart *self, const char *text);
const char *const *tutti_chart_copy_texts(TuttiChart *self, const char *const *texts);

double tutti_chart_get_constant(const TuttiChart *self);
void tutti_layer_read(const TuttiLayer *self, gsize index, TuttiDatum *datum);

/* The nearest within reach of the points `x` and `y`, or −1. */
gssize tutti_plot_find_point(const TuttiPlot *self, gsize n, const double *x, const double *y,
                             double place_x, double place_y);

/* Whether zooming and panning move that axis: 0 for x, 1 for y. */
gboolean tutti_plot_is_zoomable(const TuttiPlot *self, int axis);

/* Returns its height. */
double tutti_legend_draw(const TuttiChart *chart, TuttiCanvas *canvas, const TuttiBox *area);
void tutti_grid_draw(TuttiChart *chart, TuttiCanvas *canvas, const TuttiBox *area);
