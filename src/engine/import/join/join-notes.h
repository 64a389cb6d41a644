/* What a user should know about outputs that were read without fault. */
#pragma once

#include "engine/import/join/join.h"
#include "engine/import/join/source.h"

/* A guessed truth, columns that were left out, and a mix of training and test rows. */
void tutti_note_columns(const TuttiSourceFile *file, GPtrArray *notes);

/* Members that are on the scale of the target's logarithm instead of its own. */
void tutti_note_logarithms(TuttiJoin *join);

/* Of a dataset alone: where its target or task is a weak guess, says so and sets `is_unsure`. */
void tutti_note_doubts(TuttiJoin *join, const TuttiJoinRequest *request);
