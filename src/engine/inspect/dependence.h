/* Partial dependence: what a boosted model predicts along one or two features once each of its
 * trees is averaged over the values that the other features have in some training rows.
 *
 * Holding the others at their medians would be simpler, but a class that hangs on one of them would
 * then have no region at all. No cell is predicted one by one: each leaf adds its value, times the
 * share of the rows that can reach it, to a rectangle of cells. */
#pragma once

#include "engine/inspect/slice.h"

/* How many training rows are averaged over. */
guint tutti_dependence_n_rows(const TuttiStudy *study);

/* The `answers` of a slice with these axes. Incomplete once `run` is cancelled. */
double *tutti_dependence_new(const TuttiStudy *study, guint round, const TuttiSliceAxis *x,
                             const TuttiSliceAxis *y, const TuttiRun *run);
