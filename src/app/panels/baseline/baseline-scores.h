#pragma once

#include "app/widgets/table-source.h"
#include "engine/inference/comparison.h"

/* The baselines and the single members. Its rows are the first of the comparison's entries. */
TuttiTableSource *tutti_baseline_scores_new(TuttiComparison *comparison);
