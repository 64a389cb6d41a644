/* The predictor of a combination whose voters all have one. */
#pragma once

#include "engine/combine/combination.h"
#include "engine/model/predictor.h"

/* `voters` holds a TuttiPredictor for each. The schema is the first one's. */
TuttiPredictor *tutti_predictor_new_combined(TuttiCombination *combination, GPtrArray *voters);
