/* A sample as a row of numbered tiles along the top of a plot, its repeats filled in. */
#pragma once

#include "charts/plot.h"

/* Of `n` rows, counted from 0, the first `n_drawn`; the others' places are left empty. */
void tutti_plot_add_draws(TuttiPlot *self, TuttiInk ink, const guint32 *rows, guint n_drawn,
                          guint n);
