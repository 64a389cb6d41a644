/* Earlier targets, for forecasting `horizon` steps ahead: a row may know the targets of its series
 * that lie at least that many steps before it, and no others. Immutable. */
#pragma once

#include "engine/validation/clock.h"
#include "engine/validation/plan.h"
#include "engine/validation/record.h"

#define TUTTI_MOST_HORIZON 100000

struct TuttiPast {
    TuttiDeriver deriver; /* Adds the earlier targets to a table, as columns. */
    guint horizon;
    TuttiClock clock;
    double step; /* In the clock's units. */

    /* The training table and then the test table, which may be missing. */
    struct {
        TuttiTable *table, *derived;
        TuttiTarget *target;
        double *times, *series;
    } known[2];
    int target_column;
    TuttiSeries series;
    GArray *record; /* Of both. */
    GArray *lags;   /* guint: how many steps back each column looks, but for the last, a mean. */
};

/* The plan must have a horizon, and its choice a time order. */
TuttiPast *tutti_past_new(const TuttiPlan *plan, GPtrArray *notes, GError **error);

/* What happened before this is `n_steps` or more before `time`. */
double tutti_past_look_back(const TuttiPast *self, double time, guint n_steps);

/* Flags the rows of another table whose series has no target as recent as the horizon allows,
 * since they lie too far beyond the known ones. NULL where the table's times cannot be read. */
guint8 *tutti_past_flag_beyond(const TuttiPast *self, TuttiTable *table);
