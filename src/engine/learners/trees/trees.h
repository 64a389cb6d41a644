/* The learners that are built on the tree grower. */
#pragma once

#include "engine/learners/learner.h"

extern const TuttiLearner tutti_learner_tree, tutti_learner_forest, tutti_learner_adaboost,
    tutti_learner_gradient_boost, tutti_learner_xgb, tutti_learner_lgbm;
