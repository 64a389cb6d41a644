/* From a filled grid to the text that the reader takes. */
#pragma once

#include "engine/table/formats/grid.h"

/* Evens the grid's rows, places its merged cells, and moves its text into `source`. */
gboolean tutti_twin_load(TuttiGrid *grid, TuttiReadSource *source, GError **error);

/* Fails if a formula without a result lies within `table`, or anywhere if that is NULL. */
gboolean tutti_twin_check_formulas(const TuttiGrid *grid, const TuttiTable *table, GError **error);
