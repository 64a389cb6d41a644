/* Reads one model's probabilities, checking every row. */
#pragma once

#include "engine/base/run.h"
#include "engine/import/join/source.h"
#include "engine/metrics/scores.h"

/* `classes` gives the class of each of the model's probability columns; of two classes, one column
 * is enough. Where the model has labels, `predictions` holds them already; otherwise each row gets
 * its most probable class. */
gboolean tutti_read_probabilities(const TuttiSourceFile *file, const TuttiModelColumns *model,
                                  const int *classes, TuttiPredictions *predictions,
                                  GPtrArray *notes, const TuttiRun *run, GError **error);

/* For two classes, from the probability of the labels that `predictions` holds. */
gboolean tutti_read_confidence(const TuttiSourceFile *file, const TuttiModelColumns *model,
                               TuttiPredictions *predictions, GError **error);
