/* Some tools pack a row's probabilities into one cell, as `[0.2,0.8]`, or write them one below the
 * other. Unpacked into a column for each class, they read like any other file's. */
#pragma once

#include "engine/import/roles/outputs.h"

/* NULL where nothing is packed. */
TuttiTable *tutti_outputs_unpack(const TuttiOutputs *outputs);
