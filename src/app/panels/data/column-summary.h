/* Columns in a few translated words. */
#pragma once

#include "engine/table/table.h"

/* The range and mean, or the categories, and how many values are missing. Reads every row. */
char *tutti_column_summary(const TuttiColumn *column);
