/* Bagging and boosting on five rows, few enough to follow by hand. Row i has x = i + 1. */
#pragma once

#include "engine/inspect/bias-variance.h"

#define TUTTI_FIVE_ROWS 5
#define TUTTI_FIVE_ROWS_MEMBERS 3
#define TUTTI_FIVE_ROWS_LARGEST 10 /* The values run from 0 to this. */

/* Models are asked at every fiftieth of a row from 0.5 to 5.5. */
#define TUTTI_FIVE_ROWS_PLACES 251

typedef struct {
    double values[TUTTI_FIVE_ROWS];
    guint64 seed;
} TuttiFiveRows;

#define TUTTI_FIVE_ROWS_INIT ((TuttiFiveRows){{1, 3, 8, 9, 4}})

typedef struct {
    double at[TUTTI_FIVE_ROWS_PLACES];
} TuttiTrace;

/* A full-grown tree on a bootstrap sample. */
typedef struct {
    guint32 draws[TUTTI_FIVE_ROWS]; /* Rows, from 0, in the order of drawing. */
    TuttiTrace tree;
} TuttiBagStep;

/* The sum so far. Each step adds, at full rate, a stump of the residuals of the one before. */
typedef struct {
    TuttiTrace stump, sum;
    double residuals[TUTTI_FIVE_ROWS], mse;
} TuttiBoostStep;

typedef struct {
    TuttiTrace places;
    TuttiBagStep bags[TUTTI_FIVE_ROWS_MEMBERS];
    TuttiTrace average;
    TuttiBoostStep rounds[TUTTI_FIVE_ROWS_MEMBERS + 1]; /* The first is the mean alone. */
} TuttiFiveRowsFit;

gboolean tutti_five_rows_fit(const TuttiFiveRows *self, TuttiFiveRowsFit *fit, const TuttiRun *run,
                             GError **error);

/* Takes the line through the rows for the truth, and retrains the standard subjects on fresh noisy
 * samples of it. They are scored against the line itself, so their bias has no noise in it. */
TuttiBiasVariance *tutti_five_rows_measure(const TuttiFiveRows *self, const TuttiRun *run,
                                           GError **error);
