/* What the scores are for, and what casts doubt on them: said wherever they are shown or exported.
 */
#pragma once

#include "engine/analysis/analysis.h"

/* On what kind of rows the models were scored. NULL where there are no scores, or Tutti cannot
 * know.
 */
char *tutti_finding_scope(const TuttiAnalysis *analysis);

/* That features give the target away. NULL where none does, or no model has learned from them. */
char *tutti_finding_leak(const TuttiAnalysis *analysis);

/* Both of the above. May be NULL. */
char *tutti_finding_scope_and_leak(const TuttiAnalysis *analysis);

/* The column of the groups or times, borrowed. May be NULL. */
const char *tutti_validation_column_name(const TuttiAnalysis *analysis);
