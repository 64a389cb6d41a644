#pragma once

#include "app/widgets/chart/chart-area.h"
#include "app/widgets/chart/chart-request.h"
#include "app/widgets/chart/chart-view.h"

struct _TuttiChartView {
    AdwBin parent_instance;

    TuttiChartArea *area;
    GtkWidget *tools, *export_button, *fill_button, *about_button, *busy;
    GtkLabel *help, *failure;

    const TuttiChartKind *kind;
    TuttiSession *session;
    char *finding;
    TuttiChartRequest *requested; /* What is shown or on its way; NULL where nothing is. */
    TuttiJob *building, *copying;
    guint postponed;

    /* For a kind that may take long; made when first needed. */
    GtkWidget *activity, *again;
    gboolean awaited;

    /* The view that fills the window in its place, once it has; and for that view, this one. */
    TuttiChartView *large, *small;
    GSList *loans; /* Of the controls that go with it. */
};

void tutti_chart_view_install_export_actions(GtkWidgetClass *widget_class);
void tutti_chart_view_install_fill_actions(GtkWidgetClass *widget_class);
void tutti_chart_view_leave_stage(TuttiChartView *self);
void tutti_chart_view_drop_stage(TuttiChartView *self);
void tutti_chart_view_rebuild(gpointer data);

/* From now on the chart takes the room that it is given, and its text grows with that room. */
void tutti_chart_view_magnify(TuttiChartView *self);

/* Around the building of a chart. */
void tutti_chart_view_await(TuttiChartView *self);
void tutti_chart_view_stop_waiting(TuttiChartView *self);
