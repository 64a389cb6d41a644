/* A model file takes part as a fit does. It has a plan of its own, with its own features, whose one
 * split holds out every scored row; and its one model is also the final one. */
#pragma once

#include "engine/analysis/trained.h"
#include "engine/import/join/join.h"

/* Fitted to the rows of `training`, and scored on those of `scored`, which may be the same. */
TuttiTrained *tutti_trained_new_from_file(const TuttiModelFile *file, const TuttiJoin *training,
                                          const TuttiJoin *scored, const TuttiRun *run,
                                          GError **error);

/* With no predictions yet, for a project to fill in. Takes `predictor`. */
TuttiTrained *tutti_trained_new_stored_file(TuttiModelFile *decided, TuttiPredictor *predictor,
                                            const TuttiJoin *scored, gboolean is_in_sample,
                                            GError **error);

/* Whether its predictions and figures hold for that join too. */
gboolean tutti_trained_file_suits(const TuttiTrained *self, const TuttiJoin *scored);
