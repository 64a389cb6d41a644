/* Rows, and the user's changes to them, in words. */
#pragma once

#include "engine/analysis/analysis.h"

/* “Row 12”, or where rows have ids, the column's name and the id: “PassengerId 526”. */
char *tutti_row_dup_title(const TuttiJoin *join, gsize row);

/* A sentence on the `index`th of the analysis's settings->changes. */
char *tutti_change_describe(const TuttiAnalysis *analysis, guint index);
