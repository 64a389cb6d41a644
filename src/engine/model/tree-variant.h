/* One tree of a stored ensemble, as an array for each field. */
#pragma once

#include "engine/model/tree.h"

/* The tree must outlive the record. */
GVariant *tutti_tree_to_variant(const TuttiTree *self);

/* FALSE unless the untrusted record is sound and suits the tables. Clear `self` either way. */
gboolean tutti_tree_from_variant(TuttiTree *self, GVariant *record, const TuttiSplitTable *tables,
                                 guint n_tables, guint n_classes);
