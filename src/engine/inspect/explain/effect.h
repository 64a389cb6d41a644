/* Partial dependence: a predictor's mean answer when some rows are all given one value of a column.
 */
#pragma once

#include "engine/model/predictor.h"

/* Some of `rows` whose cells stand for the column's values: evenly spaced ranks without the wildest
 * hundredth at each end, ascending, or the commonest categories. Empty where all are missing. */
GArray *tutti_effect_choose_stops(const TuttiColumn *column, TuttiRows rows);

/* The mean of `output` over `rows` at each of the `stops`. All are rows of `table`. */
double *tutti_effect_new(const TuttiPredictor *predictor, TuttiTable *table, TuttiRows rows,
                         const char *column, const GArray *stops, guint output, const TuttiRun *run,
                         GError **error);

typedef enum {
    TUTTI_THIRD_LOW,
    TUTTI_THIRD_MIDDLE,
    TUTTI_THIRD_HIGH,
    TUTTI_THIRD_NONE, /* A category, or a missing cell. */
} TuttiThird;

/* For each of `rows`, the TuttiThird of their values that its own is in. `column` may be NULL. */
guint8 *tutti_effect_find_thirds(const TuttiColumn *column, TuttiRows rows);
