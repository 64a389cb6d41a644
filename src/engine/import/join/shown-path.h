#pragma once

#include "engine/import/join/join.h"

/* As little of a file's path as the user is shown: its name, after any folders that tell it from a
 * namesake among `outputs`, or that name one of its members in `join`, which may be NULL. */
char *tutti_outputs_dup_shown_path(const GPtrArray *outputs, guint index, const TuttiJoin *join);
