#pragma once

#include "engine/base/format.h"
#include "engine/inference/comparison.h"

/* With as many decimals as every other score on that metric, so that a column of them lines up. */
TuttiFigure tutti_format_score(const TuttiComparison *comparison, const TuttiEntry *entry,
                               TuttiMetric metric);

/* The interval of the entry's score minus the baseline's. */
void tutti_append_interval(GString *out, const TuttiEntry *entry);
