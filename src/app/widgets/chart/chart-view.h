/* A card that shows one kind of chart of the session's analysis, and exports it. Its "kind"
 * property is a chart kind's id. It hides itself while that kind has nothing to draw, so leave its
 * visibility to it.
 *
 * Signal "finding-changed" (const char *): the subtitle of a new chart, which the chart then leaves
 * to the handler to show; or why there is none; or NULL during a long wait. */
#pragma once

#include "app/core/session.h"
#include "app/widgets/chart/chart-area.h"

#include <adwaita.h>

#define TUTTI_TYPE_CHART_VIEW (tutti_chart_view_get_type())
G_DECLARE_FINAL_TYPE(TuttiChartView, tutti_chart_view, TUTTI, CHART_VIEW, AdwBin)

void tutti_chart_view_set_session(TuttiChartView *self, TuttiSession *session);

/* In place of a session: shows what the kind's `build_from` makes of `state`, on another thread.
 * Takes `state`, which must not change. Under a drag, states that are overtaken are skipped. */
void tutti_chart_view_show_state(TuttiChartView *self, const TuttiChartKind *kind, GBytes *state);

/* Clicks, drags and keys in its plots then call `edit`, which is to show a new state. */
typedef void (*TuttiEditFunc)(gpointer data, TuttiStroke stroke, const TuttiSpot *spot);
void tutti_chart_view_allow_edits(TuttiChartView *self, TuttiEditFunc edit, gpointer data);

/* What the panel already says above the card, so that the chart does not repeat it on screen. */
void tutti_chart_view_set_finding(TuttiChartView *self, const char *finding);

/* `controls`, a child of a GtkBox that outlives the view, moves under the chart while that fills
 * the window. */
void tutti_chart_view_add_controls(TuttiChartView *self, GtkWidget *controls);

/* Fills the window with the chart, in large text, or returns to the page. */
void tutti_chart_view_toggle_fill(TuttiChartView *self);
gboolean tutti_chart_view_is_filling(TuttiChartView *self);

/* Asks for a file name, and saves the chart with the latest export options. */
void tutti_chart_view_export(TuttiChartView *self);
