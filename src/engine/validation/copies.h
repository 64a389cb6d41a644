/* Tables that were oversampled or pasted together hold copies of their rows. A model that learns
 * from one copy and is scored on another seems far better than it is. */
#pragma once

#include "engine/validation/plan.h"

/* For each row, a number that it shares with its copies alone, ids aside. NULL unless a large share
 * of the rows are copies, and chance cannot explain them. */
double *tutti_find_copies(const TuttiPlanRequest *request);
