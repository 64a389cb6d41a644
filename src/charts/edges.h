/* Marks at a frame's edge for what lies beyond it. */
#pragma once

#include "charts/model.h"

/* An arrowhead whose tip is near (x, y), pointing to the `side` of an axis: −1 or 1. */
void tutti_edge_draw_arrow(const TuttiPlot *plot, TuttiCanvas *canvas, TuttiInk ink, int axis,
                           int side, double x, double y);

/* Words inside the frame, beside such an arrowhead. */
void tutti_edge_write(const TuttiPlot *plot, TuttiCanvas *canvas, const char *words, int axis,
                      int side, double x, double y);

/* For the layers that have `values`: an arrowhead for each that is cut off, and at each edge their
 * number and the farthest. */
void tutti_edges_draw(const TuttiPlot *plot, TuttiCanvas *canvas);
