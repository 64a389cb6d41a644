/* Counts the votes, once their weights are known. */
#pragma once

#include "engine/combine/combiner.h"

typedef struct {
    TuttiTally tally;
    TuttiVoters voters;
    const double *weights;     /* A set for each fold. */
    const gint32 *fold_of_row; /* NULL where the first set serves all rows. */
} TuttiCount;

/* Fills `out`, and returns the number of tied rows. Incomplete once `run` is cancelled. */
gsize tutti_count_all(const TuttiCount *self, TuttiPredictions *out, const TuttiRun *run);

const double *tutti_count_weights(const TuttiCount *self, gsize row);

/* Fills `sums` with each class's raw weighted sum on one row. */
void tutti_count_sums(const TuttiCount *self, gsize row, double *sums);

/* The class that wins with these sums, by the rule of model/vote.h. */
gint32 tutti_count_winner(const TuttiVoters *voters, gsize row, const double *sums, gboolean *tie);
