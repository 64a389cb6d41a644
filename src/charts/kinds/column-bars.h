/* The bars that count a column's rows. Each stands for its rows, is split by the target's classes,
 * and has a plot of a numeric target beside it. */
#pragma once

#include "charts/kinds/kinds.h"

typedef struct {
    const char *name;
    TuttiRows rows;            /* Of the join's table. The chart's or the analysis's. */
    const TuttiTarget *target; /* The join's, to be shown against the column; or NULL. */
    gboolean are_classes;      /* It is the target, whose bars take its classes' inks. */
} TuttiCounted;

/* `values` has one for each of the rows, NaN where missing, and must outlive the chart. */
void tutti_chart_add_histogram(TuttiChart *chart, const TuttiCounted *counted, TuttiUnit unit,
                               const double *values);

/* `codes` has an index into `labels` for each of the rows, or -1. */
void tutti_chart_add_counts(TuttiChart *chart, const TuttiCounted *counted, const gint32 *codes,
                            char *const *labels, guint n_labels);
