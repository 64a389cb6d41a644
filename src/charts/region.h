/* The rows in a part of a chart. Places are those of the latest drawing. */
#pragma once

#include "charts/chart.h"

/* A TuttiRowLink's `holds`, where its `data` starts with a `const gint32 *`: the mark of each of
 * its rows, or -1. A region finds the rows of any number of such marks in one pass. */
gboolean tutti_marks_hold(gconstpointer data, gsize mark, gsize position);

/* Whether any of its marks stands for rows. */
gboolean tutti_chart_has_rows(const TuttiChart *self);

/* The rows of the dots inside `box` and of the bars and cells that it touches, in the plot that it
 * covers most. A NULL `box` is all that the zoom leaves in view. NULL where there are none. */
TuttiRowSet *tutti_chart_dup_rows_in(const TuttiChart *self, const cairo_rectangle_t *box);
