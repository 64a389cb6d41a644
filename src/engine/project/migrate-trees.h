#pragma once

#include <glib.h>

/* Format 1 kept a study's boosted trees in terms of bins, beside the cuts that gave the bins their
 * meaning. This returns the floating record of the same model, whose leaves have no covers. */
GVariant *tutti_migrate_boosted_trees(GVariant *model);
