/* All that another thread needs to build a chart. */
#pragma once

#include "charts/chart.h"

typedef struct {
    const TuttiChartKind *kind;
    TuttiAnalysis *analysis;
    TuttiView view;
    TuttiZoom zoom;
    TuttiPicture picture; /* For exports. */
    GBytes *state;        /* In place of the analysis, for a kind that is built from one. */
} TuttiChartRequest;

TuttiChartRequest *tutti_chart_request_new(const TuttiChartKind *kind, TuttiAnalysis *analysis,
                                           const TuttiView *view);
TuttiChartRequest *tutti_chart_request_new_for_state(const TuttiChartKind *kind, GBytes *state);
void tutti_chart_request_free(gpointer self);

TuttiChart *tutti_chart_request_build(const TuttiChartRequest *self, const TuttiRun *run,
                                      GError **error);

/* The parts of a view that the kind uses and that differ in `view`. */
TuttiViewUse tutti_chart_request_compare(const TuttiChartRequest *self, const TuttiView *view);
