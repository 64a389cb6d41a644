/* The last step of training, after which trees need no cuts. */
#pragma once

#include "engine/model/ensemble.h"
#include "engine/tree/cuts.h"

/* Gives an ensemble whose trees were grown on `cuts` the tables of what its splits ask about.
 * Once `run` is cancelled it does nothing, as some trees may be empty. */
void tutti_ensemble_take_thresholds(TuttiEnsemble *self, const TuttiCuts *cuts,
                                    const TuttiRun *run);
