/* Cuts and trees as project files hold them. The readers take untrusted records. */
#pragma once

#include "engine/tree/tree.h"

GVariant *tutti_cuts_to_variant(const TuttiCuts *self);

/* NULL unless the record is sound and suits `features`. */
TuttiCuts *tutti_cuts_from_variant(GVariant *record, const TuttiInput *features, guint n_features);

GVariant *tutti_tree_to_variant(const TuttiTree *self);

/* FALSE unless the record is sound and suits `cuts`. Clear `self` either way. */
gboolean tutti_tree_from_variant(TuttiTree *self, GVariant *record, const TuttiCuts *cuts,
                                 guint n_classes);
