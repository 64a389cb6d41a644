#pragma once

#include "engine/base/run.h"
#include "engine/import/boosters/replay.h"

/* How many of some rows are a booster's training rows. */
typedef enum {
    TUTTI_OVERLAP_NONE, /* Or too few to show. */
    TUTTI_OVERLAP_SOME,
    TUTTI_OVERLAP_ALL,
} TuttiOverlap;

/* By the trees' cover, for the rows that have a truth. The dataset is of a table. */
TuttiOverlap tutti_trial_find_overlap(const TuttiTrial *trial, const TuttiRun *run);
