/* A pale area that reaches from one x to another at each y. It takes no room on the axes. */
#pragma once

#include "charts/plot.h"

typedef struct {
    TuttiStyle style;
    gsize n;
    const double *y, *from, *to; /* The chart's. `y` rises. */
} TuttiPlotBand;

void tutti_plot_add_band(TuttiPlot *self, const TuttiPlotBand *band);
