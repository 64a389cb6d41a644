#pragma once

#include "engine/import/join/join.h"
#include "engine/import/join/source.h"

/* For each row of the join, the first of its repeats, going by the truths and predictions. NULL
 * unless `file` shows repeats beyond doubt. */
gint32 *tutti_find_unnamed_repeats(const TuttiJoin *join, const TuttiSourceFile *file,
                                   const TuttiRun *run);
