/* Tables that were oversampled or pasted together hold copies of their rows. A model that learns
 * from one copy and is scored on another seems far better than it is.
 *
 * Copies are rows with the same features, where there are far more of them than independent columns
 * would give. The target is no part of that: it would part the rows that look alike and differ in
 * outcome, and so wrong a model. */
#pragma once

#include "engine/data/dataset.h"

/* For each row, a number that it shares with its copies alone. NULL where there are few. */
double *tutti_find_copies(const TuttiDataset *dataset);

/* Flags the rows of `test` with a truth that copy a row of `train`. NULL where there are none. */
guint8 *tutti_find_copied_rows(const TuttiDataset *train, const TuttiDataset *test);
