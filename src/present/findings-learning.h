/* What else the models could learn from, or learn. */
#pragma once

#include "engine/analysis/analysis.h"

/* Why the target's logarithm is worth trying; NULL where it is not. */
char *tutti_finding_skew(const TuttiTarget *target);

/* How far ahead the scores are for, such as “24 hours ahead”. NULL without earlier targets. */
char *tutti_horizon_dup_text(const TuttiAnalysis *analysis);
