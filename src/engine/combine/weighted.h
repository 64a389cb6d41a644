/* The combinations whose models are a weight for each voter. */
#pragma once

#include "engine/combine/combination.h"
#include "engine/combine/tally.h"

extern const TuttiCombinationClass tutti_weighted_class;

/* The count behind tutti_combination_predict(), for a combination that has weights. */
TuttiCount tutti_weighted_count(const TuttiCombination *self, const TuttiVoters *voters,
                                const gint32 *fold_of_row);
