#pragma once

#include "engine/import/join/join.h"
#include "engine/inspect/explain/contributions.h"

/* The id, `base`, a column for each player and `prediction`, for the explained rows of `join`. */
gboolean tutti_export_contributions(const TuttiJoin *join, const TuttiContributions *contributions,
                                    const char *path, const TuttiRun *run, GError **error);
