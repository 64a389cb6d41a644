/* Repeated cross-validation predicts each row several times. Every repeat becomes a row of the
 * join, which remembers the first of them as its original. */
#pragma once

#include "engine/import/join/import.h"

/* As tutti_align(), for files whose ids may come once in each repeat. Where the join's table lacks
 * rows for them, it is replaced by one that has these at its end. */
gboolean tutti_align_repeats(TuttiJoin *join, GPtrArray *files, const TuttiTable *data,
                             const TuttiRun *run, GError **error);

/* Once the members are in: a file with fewer repeats answers the others as it did the first, and
 * repeats that have no ids are found. */
void tutti_import_repeats(const TuttiImport *self);

/* Lengthens the join's table to `n_rows`, as its `originals` say. */
gboolean tutti_join_append_repeats(TuttiJoin *self, gsize n_rows, GError **error);
