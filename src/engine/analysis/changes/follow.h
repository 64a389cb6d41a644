#pragma once

#include "engine/analysis/changes/change.h"

/* Where a change's file has been read again or replaced since `previous`, which may be NULL, moves
 * the change to the same rows of the new table. What cannot be moved for certain lapses. */
void tutti_changes_follow(TuttiSettings *settings, const TuttiSettings *previous);
