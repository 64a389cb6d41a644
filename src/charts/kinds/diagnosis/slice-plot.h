/* Draws a model along one or two features: its regions or its curve, under the dots. */
#pragma once

#include "charts/plot.h"
#include "engine/inspect/slice.h"

typedef struct {
    const char *title;       /* NULL where the plot is alone, which also names its regions. */
    TuttiStyle curve;        /* For numbers. */
    const guint8 *contested; /* For classes: the cells to hatch. May be NULL. */
} TuttiSliceLook;

TuttiPlot *tutti_chart_add_slice(TuttiChart *chart, const TuttiSlice *slice,
                                 const TuttiSliceFit *fit, const TuttiSliceLook *look);

/* Which model is drawn: the real one, or with `n_refitted` rows, one of the shown features alone.
 */
char *tutti_finding_slice_model(const TuttiSlice *slice, gsize n_refitted);

/* Writes each class's name in its region, if that has room, so that the colour need not tell it. */
void tutti_plot_name_regions(TuttiPlot *plot, const TuttiSlice *slice, const TuttiCells *cells);
