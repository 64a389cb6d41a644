/* Merges the truth that several files state, and reports where they disagree. */
#pragma once

#include "engine/import/join/source.h"

/* `own` is the truth of `file`, on its rows and with the same classes as `target`. It fills the
 * rows that `target` does not know yet and must agree on the others, which came from `origin`. */
gboolean tutti_truth_merge(TuttiTarget *target, const char *origin, const TuttiSourceFile *file,
                           const TuttiTarget *own, GError **error);
