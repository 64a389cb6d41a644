/* Rows, and the user's changes to them, in words. */
#pragma once

#include "engine/analysis/analysis.h"

/* “Row 12”, or where rows have ids, the column's name and the id: “PassengerId 526”. */
char *tutti_row_dup_title(const TuttiJoin *join, gsize row);

/* Over a column of tutti_analysis_dup_row_name(): “Row”, or the name of the ids. */
const char *tutti_row_heading(const TuttiJoin *join);

/* A sentence on the `index`th of the analysis's settings->changes. */
char *tutti_change_describe(const TuttiAnalysis *analysis, guint index);

/* All the changes in brief; NULL where there are none. */
char *tutti_finding_changes(const TuttiAnalysis *analysis);
