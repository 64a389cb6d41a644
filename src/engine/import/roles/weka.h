/* Weka's CSV writes a label as `2:positive`, where 2 is the class's place. Of its probability
 * columns, only the first has a name. */
#pragma once

#include "engine/import/roles/mapping.h"

gboolean tutti_weka_wrote(const TuttiTable *table);
void tutti_weka_claim_columns(TuttiMapping *mapping);

/* The label without its number and quotes; NULL for an unknown truth. */
char *tutti_weka_dup_label(const char *text);
