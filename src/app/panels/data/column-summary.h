#pragma once

#include "engine/import/join/join.h"

/* For each column, a line about its values in the rows that are kept. */
GPtrArray *tutti_column_summaries(const TuttiJoin *join, const TuttiRun *run);
