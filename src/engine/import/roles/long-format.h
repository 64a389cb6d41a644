/* A long table has a line for each row and model, and a column that names the model. It is taken
 * apart into one file for each model, which nothing else need tell from any other file. */
#pragma once

#include "engine/base/run.h"
#include "engine/import/roles/outputs.h"

/* Replaces each long table among `outputs` (TuttiOutputs) with its parts, unpacked as in packed.h.
 * Those that are also in `settled`, which may be NULL, have been looked at before. */
gboolean tutti_split_long_outputs(GPtrArray *outputs, GPtrArray *settled, const TuttiRun *run,
                                  GError **error);

/* The model that `table` holds, where `other` is another part of the same long table; else NULL. */
char *tutti_part_dup_name(const TuttiTable *table, const TuttiTable *other);
