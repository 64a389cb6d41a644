/* How far the truth may lie from a predicted number, learned from held-out residuals.
 *
 * Residuals are divided by their usual size at their prediction. The ends are order statistics of
 * those scores, one for each tail so that skewed errors get a lopsided interval. Where there are
 * rows enough, each stretch of the predictions has ends of its own. */
#pragma once

#include "engine/data/rows.h"
#include "engine/inference/comparison.h"

#define TUTTI_DEFAULT_LEVEL 0.9
#define TUTTI_MOST_KNOTS 40

typedef struct {
    double predicted;
    double residual; /* The truth minus the prediction. */
    double size;     /* What the residual is expected to be in proportion to. */
    guint32 row;     /* Among the comparison's scored rows. */
} TuttiResidual;

/* An entry's TuttiResidual, by rising prediction. Of very many rows, a sample that is ample for
 * `level`. */
GArray *tutti_conformal_list_residuals(const TuttiComparison *comparison, const TuttiEntry *entry,
                                       double level);

/* A function of the prediction: straight between its knots, and level beyond them. */
typedef struct {
    guint n;
    double x[TUTTI_MOST_KNOTS], y[TUTTI_MOST_KNOTS];
} TuttiKnots;

/* The usual size of a residual, by prediction. Sets each residual's `size` to what the others make
 * it. */
TuttiKnots tutti_conformal_fit_sizes(GArray *residuals);

typedef struct {
    TuttiKnots sizes, ends[2];
} TuttiConformal;

/* With fewer residuals, even the largest does not reach `level`. */
gsize tutti_conformal_rows_needed(double level);

/* Needs that many residuals, with their sizes. In time order all predictions share their ends:
 * where the target has a trend, a stretch of them is one period, whose bias does not come again. */
TuttiConformal tutti_conformal_fit(const GArray *residuals, const TuttiKnots *sizes, double level,
                                   gboolean in_time_order);

/* The interval, which holds `predicted`, of a row whose error is expected to be `factor` times the
 * usual. It stops at `least` unless the prediction lies below that. */
void tutti_conformal_enclose(const TuttiConformal *self, double predicted, double factor,
                             double least, double *low, double *high);

/* 0 for a target of numbers that is never negative; else −∞. */
double tutti_target_least(const TuttiTarget *target);
