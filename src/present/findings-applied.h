/* What there is to say of new rows' predictions, as translated plain text. */
#pragma once

#include "engine/analysis/apply.h"

/* What the model predicts, in one sentence. */
char *tutti_finding_applied(const TuttiApplied *applied);

/* Each is NULL where there is nothing to say: how many rows are marked, that the rows have drifted
 * as a whole, and how those with a truth score. */
char *tutti_finding_marked(const TuttiApplied *applied);
char *tutti_finding_drift(const TuttiApplied *applied);
char *tutti_finding_new_score(const TuttiComparison *comparison, const TuttiApplied *applied);

/* Appends why a row is marked, if it is. */
void tutti_applied_append_warning(const TuttiApplied *applied, gsize row, GString *out);
