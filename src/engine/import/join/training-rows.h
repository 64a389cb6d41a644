/* Some files hold a model's answers for the rows that it learned from, and say which those are. */
#pragma once

#include "engine/import/join/import.h"

/* Fills the join's `learned`. Fails where that would leave nothing to score. */
gboolean tutti_import_training_rows(const TuttiImport *self, GError **error);
