/* One wild row or model must not flatten a chart. An axis opens on the bulk of what it holds; the
 * rest is marked at the frame's edge, and zooming out shows it. */
#pragma once

#include "charts/model.h"

/* The range of `values` without those that lie far from all but a hundredth of them. */
TuttiRange tutti_bulk_of_values(const double *values, gsize n);

/* Gives a layer's values to the axis: 0 for x, 1 for y. NULL `values` count from 1. */
void tutti_layer_include(TuttiLayer *self, int axis, const double *values, gsize n);

/* An interval, for which the axis opens only so far. */
void tutti_layer_include_interval(TuttiLayer *self, int axis, const double interval[2]);

/* What an axis opens on, where `n` plots share it. */
TuttiRange tutti_plots_find_bulk(TuttiPlot *const *plots, guint n, int axis);
