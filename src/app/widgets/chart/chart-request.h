/* All that another thread needs to build a chart. */
#pragma once

#include "charts/chart.h"

typedef struct {
    const TuttiChartKind *kind;
    TuttiAnalysis *analysis;
    TuttiView view;
    TuttiZoom zoom;
    TuttiPicture picture; /* For exports. */

} TuttiChartRequest;

TuttiChartRequest *tutti_chart_request_new(const TuttiChartKind *kind, TuttiAnalysis *analysis,
                                           const TuttiView *view);
void tutti_chart_request_free(gpointer self);

TuttiChart *tutti_chart_request_build(const TuttiChartRequest *self, const TuttiRun *run,
                                      GError **error);

/* The parts of a view that the kind uses and that differ in `view`. */
TuttiViewUse tutti_chart_request_compare(const TuttiChartRequest *self, const TuttiView *view);
