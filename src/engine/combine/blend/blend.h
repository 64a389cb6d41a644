/* Finds weights that are not negative and sum to 1. `weights` holds a set for each model that
 * fitting.h lists. A set that may learn from no row stays all 0. */
#pragma once

#include "engine/combine/fitting.h"

/* One member's square must not overflow, which would spoil the weights of all the others. */
#define TUTTI_LARGEST_ERROR 1e140

/* The exact minimum of the MSE or the Brier score. */
void tutti_blend_fit_squares(const TuttiFitting *fitting, double *weights, const TuttiRun *run);

/* Goes on from `weights` to the minimum of the MAE or the log loss. */
void tutti_blend_descend(const TuttiFitting *fitting, double *weights, const TuttiRun *run);

/* Goes on from `weights` while a metric that has no slope, such as accuracy, improves. */
void tutti_blend_search(const TuttiFitting *fitting, double *weights, const TuttiRun *run);

/* Moves `weights` to the minimum of the quadratic that has this `hessian`, and this `gradient`
 * where they start. Overwrites `gradient`, and returns how far the quadratic fell. It stops at a
 * step that gains less than the share `negligible` of that. */
double tutti_simplex_minimize(const double *hessian, double *gradient, double *weights, guint size,
                              double negligible);

/* The rows, fold by fold. */
typedef struct {
    guint32 *rows;
    gsize *starts; /* For each fold, and one beyond. */
} TuttiFoldRows;

TuttiFoldRows tutti_fold_rows(const TuttiFolds *folds);
void tutti_fold_rows_clear(TuttiFoldRows *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiFoldRows, tutti_fold_rows_clear)
