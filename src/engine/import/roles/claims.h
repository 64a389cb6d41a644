/* The steps that build a reading, in the order in which readings.c takes them. */
#pragma once

#include "engine/import/roles/mapping.h"

/* Columns are compared in pairs, which a file of thousands of features cannot afford. */
#define TUTTI_MOST_COMPARED 256

/* These three hold whichever column is the truth. */

/* Ids, folds and the like, and the features that the dataset has too. */
void tutti_claim_keys(TuttiMapping *self, const TuttiMappingContext *context);

/* The sets of columns that hold one probability for each class. */
void tutti_claim_class_columns(TuttiMapping *self, const TuttiMappingContext *context);

/* The columns that enclose a prediction. */
void tutti_claim_bounds(TuttiMapping *self);

/* In the rest, `truth` is on the file's rows, with no values until those are matched. It is NULL
 * where there is none. A column that could as well be a model as not gets the likelier role, and is
 * added to `doubtful` (guint). */

/* The outputs whose names say what they are. */
void tutti_claim_named_outputs(TuttiMapping *self, const TuttiSketch *truth, TuttiTask task);

/* For classes: the labels that follow from a model's probabilities, and the reverse. */
void tutti_claim_answers(TuttiMapping *self);

void tutti_claim_errors(TuttiMapping *self, const TuttiSketch *truth, GArray *doubtful);

/* The models that are known only by their values. */
void tutti_claim_unnamed_models(TuttiMapping *self, const TuttiSketch *truth, GArray *doubtful);
