/* A card that shows one kind of chart of the session's analysis, and exports it. Its "kind"
 * property is a chart kind's id. It hides itself while that kind has nothing to draw, so leave its
 * visibility to it.
 *
 * Signal "finding-changed" (const char *): the subtitle of a new chart, which the chart then leaves
 * to the handler to show; or why there is none; or NULL during a long wait. */
#pragma once

#include "app/core/session.h"

#include <adwaita.h>

#define TUTTI_TYPE_CHART_VIEW (tutti_chart_view_get_type())
G_DECLARE_FINAL_TYPE(TuttiChartView, tutti_chart_view, TUTTI, CHART_VIEW, AdwBin)

void tutti_chart_view_set_session(TuttiChartView *self, TuttiSession *session);

/* What the panel already says above the card, so that the chart does not repeat it on screen. */
void tutti_chart_view_set_finding(TuttiChartView *self, const char *finding);

/* Asks for a file name, and saves the chart with the latest export options. */
void tutti_chart_view_export(TuttiChartView *self);
