/* Finds a column again in another file. Tools rewrite names that they cannot use: `fee (net)`
 * becomes `fee..net.` in R and `fee_(net)` in LightGBM, and `2nd` becomes `X2nd`. */
#pragma once

#include "engine/table/table.h"

/* For each column of `from`, the column of `to` with a name that matches like a label, else the one
 * with a rewritten name, where neither table has two of those; else -1. */
int *tutti_find_twins(const TuttiTable *from, const TuttiTable *to);

/* The same for the NULL-terminated names of a table that is gone. */
int *tutti_find_named_twins(const char *const *names, const TuttiTable *to);

/* The same for one name. */
int tutti_find_twin(const char *name, const TuttiTable *to);
