/* Finds pairs of columns that make up the target exactly: its sum, mean, difference, product, ratio
 * or percentage, or the outcome of comparing them. Among few columns, also the logarithm of these,
 * and longer sums. */
#pragma once

#include "engine/base/run.h"
#include "engine/data/target.h"

/* `candidates` and `found` have a flag for each column. `rows` is a shuffled sample with truths. */
void tutti_find_identities(const TuttiTable *table, const TuttiTarget *target, const guint32 *rows,
                           gsize n_rows, const gboolean *candidates, gboolean *found,
                           const TuttiRun *run);
