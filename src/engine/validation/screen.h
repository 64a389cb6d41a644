/* Finds the columns that would teach a model nothing, or the wrong thing. */
#pragma once

#include "engine/validation/plan.h"

/* What a column is by its looks alone: a feature, a row number, an id, free text or a constant. */
TuttiUse tutti_screen_column(const TuttiColumn *column);

/* Whether it holds whole numbers that nearly always rise down the file, as ids with gaps do. */
gboolean tutti_screen_rises(const TuttiColumn *column);
