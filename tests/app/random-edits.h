/* Edits of every kind, on generated files, for the tests of undo. */
#pragma once

#include "engine/analysis/analysis.h"

/* A small dataset with two targets of classes and two of numbers, and three models to train. */
TuttiSettings *random_edits_first_settings(void);

guint random_edits_count(void);

/* Makes an edit of the `kind`th kind, which the analysis may refuse. */
void random_edits_make(guint kind, TuttiSettings *settings, const TuttiAnalysis *shown,
                       GRand *random);
