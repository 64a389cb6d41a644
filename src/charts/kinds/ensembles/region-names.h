#pragma once

#include "charts/plot.h"
#include "engine/inspect/slice.h"

/* Writes each class's name in its region, if that has room, so that the colour need not tell it.
 * The axes have the slice's ranges, in the units of its dots. */
void tutti_plot_name_regions(TuttiPlot *plot, const TuttiSlice *slice, const TuttiTarget *target,
                             const TuttiAxis *x, const TuttiAxis *y);
