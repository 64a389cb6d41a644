/* The comparison's intervals are of paired differences. Each is drawn from the score that it is a
 * difference from, so a whisker crosses that score's line just where the difference is unclear. */
#pragma once

#include "charts/plot.h"

/* Gives the bar its whisker and the legend its `key`. FALSE where there is no interval. */
gboolean tutti_bar_set_interval(TuttiChart *chart, TuttiBar *bar, double reference,
                                const double interval[2], const char *key);

/* An entry's bar, with its interval against the baseline where `metric` is the comparison's. */
void tutti_plot_add_score(TuttiChart *chart, TuttiPlot *plot, const TuttiComparison *comparison,
                          const TuttiEntry *entry, TuttiMetric metric, guint at, const char *text);
