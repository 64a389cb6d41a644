/* Tree ensembles in project files. docs/project-format.md describes the keys. */
#pragma once

#include "engine/model/ensemble.h"

/* Two such sums still add up to a finite number. */
#define TUTTI_MAX_TREE_SUM (G_MAXDOUBLE / 4)

/* The ensemble must outlive the record. */
void tutti_ensemble_store(const TuttiEnsemble *self, GVariantBuilder *record);

/* FALSE unless the untrusted record is sound and suits `schema`; clear `self` either way.
 * `n_classes` is 0 for trees of numbers, whose values are then sure to sum to no more than
 * TUTTI_MAX_TREE_SUM in size. */
gboolean tutti_ensemble_restore(TuttiEnsemble *self, GVariant *record, const TuttiSchema *schema,
                                guint n_classes);
