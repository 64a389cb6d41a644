#pragma once

#include "app/widgets/chart/chart-area.h"

struct _TuttiChartArea {
    GtkWidget parent_instance;

    TuttiChart *chart;
    TuttiZoom zoom;
    gssize row;
    double constant;
    GtkWidget *corner;
    int height;             /* What the latest chart asked for. */
    GskRenderNode *drawing; /* NULL once it is out of date. */
    double drawn_size[3];   /* Its width, height and scale. */
    double magnification;   /* By which its parent enlarges it. */

    TuttiProbe probe;            /* Its text is NULL while nothing is pointed at. */
    double pointer_x, pointer_y; /* NaN while the pointer is elsewhere. */
    double dragged_x, dragged_y, pinched;
    gboolean dragging;
    cairo_rectangle_t region; /* What is being dragged around; of no size at other times. */
    gboolean keyed;           /* Whether the probe is the keyboard's. */
    gboolean resumes; /* A key has toggled a node, which the cursor stays on in the next chart. */

    gboolean fills, editable;
    TuttiSpot pressed;
    double pressed_x, pressed_y; /* The same place in the widget, and that of the keyboard's pen. */
    gboolean has_pen;
};

/* Brings `drawing` up to date. */
void tutti_chart_area_draw(TuttiChartArea *self);
void tutti_chart_area_show_pen(TuttiChartArea *self, GtkSnapshot *snapshot);

void tutti_chart_area_add_controllers(TuttiChartArea *self);
void tutti_chart_area_show_pointer(TuttiChartArea *self, GtkSnapshot *snapshot);

/* After the chart's zoom has been changed. */
void tutti_chart_area_follow_zoom(TuttiChartArea *self);
void tutti_chart_area_clear_probe(TuttiChartArea *self);
void tutti_chart_area_update_cursor(TuttiChartArea *self);
