/* The ticks, grid lines and category names around a plot. */
#pragma once

#include "charts/model.h"

/* Fits both scales to the plot's frame and the chart's zoom. */
void tutti_axes_fit(TuttiPlot *plot);

/* The room that the labels need beside and below the frame, more than `most` only for names that
 * would be shortened. */
double tutti_axes_measure_y(const TuttiPlot *plot, double most);
double tutti_axes_measure_x(const TuttiPlot *plot, double most);

/* Labels are drawn where there is room for them. None reaches past `bounds` sideways. */
void tutti_axes_draw(const TuttiPlot *plot, TuttiCanvas *canvas, double left_room,
                     double bottom_room, const TuttiBox *bounds);
