/* The learners that are not built on the tree grower. */
#pragma once

#include "engine/learners/learner.h"

extern const TuttiLearner tutti_learner_linear, tutti_learner_bayes, tutti_learner_svm,
    tutti_learner_bagging, tutti_learner_network;
