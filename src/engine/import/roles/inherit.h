/* A model's predictions for new rows are read as its earlier file was. */
#pragma once

#include "engine/import/roles/outputs.h"

/* The `index`th of the new files, with what the user said about the likest of the `earlier` ones
 * (TuttiOutputs), its conversion and the meaning of its class numbers. `in_force` holds the roles
 * that each earlier file was read with. */
TuttiOutputs *tutti_outputs_inherit(TuttiOutputs *file, guint index, const GPtrArray *earlier,
                                    const GPtrArray *in_force);
