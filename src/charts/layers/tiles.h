/* A million points sorted into a grid of tiles. Drawing then passes over the tiles out of view and
 * samples those that hold far more points than pixels; sparse tiles, where the outliers are, are
 * always drawn whole. */
#pragma once

#include "charts/layers/raster.h"

typedef struct TuttiTiles TuttiTiles;

/* Lives as long as the plot's chart, as the arrays must. A NULL `x` counts from 1. */
TuttiTiles *tutti_tiles_new(TuttiPlot *plot, gsize n, const double *x, const double *y);

/* The points in the tiles that are in view, or NULL where there are more than `most`. */
GArray *tutti_tiles_list(const TuttiTiles *self, gsize most);
void tutti_tiles_count(const TuttiTiles *self, TuttiRaster *raster);
gssize tutti_tiles_find(const TuttiTiles *self, double x, double y);
