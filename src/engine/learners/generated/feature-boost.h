/* LightGBM-style boosting on a dataset's features and on generated ones. To all else it is a model
 * of the dataset's own. */
#pragma once

#include "engine/learners/learner.h"

extern const TuttiLearner tutti_learner_feature_boost;
extern const TuttiModelClass tutti_feature_boost_class;
