/* What a view asks the Explain panel to explain, with the natural choices filled in. */
#pragma once

#include "engine/analysis/predictors.h"
#include "engine/analysis/view.h"

/* The view's member or combiner, else the recommended one. NULL where there is none. */
const TuttiEntry *tutti_explained_entry(const TuttiAnalysis *analysis, const TuttiView *view);

/* The view's row, else one of the first split, whose models are kept. */
gsize tutti_explained_row(const TuttiAnalysis *analysis, const TuttiView *view);

/* The view's class, else the positive one of two. Of more it is the first, or `of_row` the one that
 * is predicted for the row. 0 for numbers. */
guint tutti_explained_class(const TuttiAnalysis *analysis, const TuttiView *view, gboolean of_row);

/* The names of the columns that the entry's predictor reads, in the order of the table. */
GStrv tutti_entry_dup_columns(const TuttiAnalysis *analysis, const TuttiEntry *entry);

/* A row's value, or its probability of a class. */
static inline double
tutti_predictions_output(const TuttiPredictions *self, gsize row, guint output)
{
    return self->n_classes > 0 ? tutti_predictions_probability(self, row, output)
                               : self->values[row];
}

/* The mean baseline's, which there must be. */
static inline double
tutti_comparison_mean_output(const TuttiComparison *self, guint output)
{
    return self->target->n_classes > 0 ? self->class_shares[output] : self->mean;
}
