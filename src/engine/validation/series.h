/* A panel holds several series side by side: each shop, say, has one row for each date. */
#pragma once

#include "engine/validation/choice.h"
#include "engine/validation/keyed.h"

/* Looks for columns that tell the rows of each time apart, far better than chance would. */
TuttiSeries tutti_series_find(const TuttiTable *table, int target_column, const TuttiSorted *times);

/* Equal for the rows of one series. */
double tutti_series_key(TuttiSeries self, const TuttiTable *table, gsize row);

/* A tie for each series, with its rows in the order of `times`. */
TuttiSorted tutti_series_sort(TuttiSeries self, const TuttiTable *table, const TuttiSorted *times);
