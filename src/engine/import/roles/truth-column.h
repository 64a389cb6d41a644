/* Lists the columns that could be a file's truth, strikes out those that the values contradict, and
 * gives the others points. A name outweighs any closeness to the predictions. */
#pragma once

#include "engine/import/roles/mapping.h"

/* A lead of this many points decides. A smaller one is a question for the user. */
#define TUTTI_DECISIVE_LEAD 2.5

typedef struct {
    int column; /* -1 for none. */
    double points;
    TuttiTruthSign sign;
} TuttiCandidate;

/* TuttiCandidate, best first. In `self`, the named outputs are claimed and the truth is not.
 * `known` is the context's truth, as claims.h takes it. */
GArray *tutti_list_truths(const TuttiMapping *self, const TuttiMappingContext *context,
                          const TuttiSketch *known);

/* The points that the values alone give; -INFINITY where `prediction` cannot be one of `truth`. */
double tutti_weigh_as_truth(const TuttiSketch *truth, const TuttiSketch *prediction);

/* For a name that datasets often give to their target. */
double tutti_weigh_target_name(const TuttiColumn *column);

int tutti_candidate_compare(gconstpointer a, gconstpointer b);
