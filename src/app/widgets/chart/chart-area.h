/* Shows a chart, and lets the pointer and the keyboard explore it.
 *
 * Signals: "row-chosen" (gint64, −1 for none), "rows-chosen" (TuttiRowSet *), "node-toggled" (text)
 * "constant-moved" (double) and "edited" (TuttiStroke, const TuttiSpot *). Property: "zoomed". */
#pragma once

#include "charts/chart.h"

#include <gtk/gtk.h>

#define TUTTI_ZOOM_STEP 1.5

typedef enum {
    TUTTI_STROKE_PRESS,
    TUTTI_STROKE_DRAG,
    TUTTI_STROKE_ERASE, /* The secondary button, also while it drags, or Delete. */
    TUTTI_STROKE_RELEASE,
} TuttiStroke;

#define TUTTI_TYPE_CHART_AREA (tutti_chart_area_get_type())
G_DECLARE_FINAL_TYPE(TuttiChartArea, tutti_chart_area, TUTTI, CHART_AREA, GtkWidget)

/* `chart` may be NULL. The zoom stays, and without a chart so does the height. */
void tutti_chart_area_take_chart(TuttiChartArea *self, TuttiChart *chart);
void tutti_chart_area_mark(TuttiChartArea *self, const TuttiView *view);

/* It takes the height that it is given, rather than the one that its chart would like. */
void tutti_chart_area_fill(TuttiChartArea *self);

/* Gives a new parent for it, in which it is drawn as large as the room allows. */
GtkWidget *tutti_chart_area_magnify(TuttiChartArea *self);

/* Clicks, drags and the arrow keys then emit "edited". */
void tutti_chart_area_allow_edits(TuttiChartArea *self);
gboolean tutti_chart_area_is_editable(TuttiChartArea *self);

/* The title keeps clear of `corner`, a sibling that lies over the top right. */
void tutti_chart_area_set_corner(TuttiChartArea *self, GtkWidget *corner);

/* Chooses the rows in `region`, or with NULL those in view. FALSE where there are none. */
gboolean tutti_chart_area_choose_rows(TuttiChartArea *self, const cairo_rectangle_t *region);

/* About the middle where the place is NaN. */
void tutti_chart_area_zoom(TuttiChartArea *self, double x, double y, double factor);
void tutti_chart_area_set_zoom(TuttiChartArea *self, TuttiZoom zoom);
TuttiZoom tutti_chart_area_get_zoom(TuttiChartArea *self);
