/* The charts that explain a model. A subtitle's first line is its page's finding. */
#pragma once

#include "charts/kinds/kinds.h"
#include "present/changes.h"
#include "present/findings-explain.h"
#include "present/findings.h"

extern const TuttiChartKind tutti_waterfall_chart, tutti_importance_chart,
    tutti_boosting_importance_chart, tutti_bagging_importance_chart, tutti_beeswarm_chart,
    tutti_effect_chart, tutti_coefficients_chart, tutti_what_if_chart;

/* For a row of any table, by the final model; or with a NULL `table` for a row of the join's. The
 * entry has a predictor. `output` is a class, or 0 for numbers. See tutti_row_dup_title(). */
TuttiChart *tutti_waterfall_chart_new(TuttiAnalysis *analysis, const TuttiEntry *entry,
                                      guint output, TuttiTable *table, gsize row,
                                      const char *row_title, const TuttiRun *run, GError **error);
/* The same for a sample of the rows of `table`. */
TuttiChart *tutti_beeswarm_chart_new(TuttiAnalysis *analysis, const TuttiEntry *entry, guint output,
                                     TuttiTable *table, const TuttiRun *run, GError **error);

/* An axis of the predicted value, or of a class's probability. */
TuttiAxis tutti_chart_make_output_axis(TuttiChart *chart, const TuttiTarget *target, guint output);

/* Adds a line that is only a guide: it has no tooltip and no numbers to copy. */
void tutti_plot_add_guide(TuttiPlot *plot, TuttiInk ink, double x0, double y0, double x1,
                          double y1);

/* A plot with a line for each of the NULL-terminated `names`, low enough for a page's first screen.
 */
TuttiPlot *tutti_chart_add_lines(TuttiChart *chart, const TuttiAxis *x, const char *const *names);
