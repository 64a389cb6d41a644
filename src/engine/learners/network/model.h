/* Several networks of one shape, whose values or probabilities are averaged. */
#pragma once

#include "engine/learners/network/inputs.h"
#include "engine/learners/network/layers.h"
#include "engine/learners/outcomes.h"

#define TUTTI_MAX_NETWORKS 100

/* With no weight larger, and inputs as small as they are, no score can overflow. */
#define TUTTI_MAX_NETWORK_WEIGHT 1000

typedef struct {
    TuttiModel model;
    TuttiNetworkInputs inputs;
    TuttiOutcomes outcomes;
    TuttiNetworkShape shape;
    guint n_networks;
    float *weights; /* Network by network. */
} TuttiNetwork;

extern const TuttiModelClass tutti_network_class;
