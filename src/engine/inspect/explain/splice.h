/* Asks a predictor about rows that are spliced together from two real ones. Sampled contributions,
 * importance and effects are all averages of such answers. */
#pragma once

#include "engine/model/predictor.h"

/* The row `own`, with the columns whose place is from `from` up to `to` taken from `donor`. */
typedef struct {
    guint32 own, donor;
    guint from, to;
    const guint *places; /* By player; NULL where each has its own number. */
} TuttiSplice;

typedef struct {
    const TuttiPredictor *predictor;
    const TuttiDataset *own, *donors; /* Both have the features of the predictor's schema. */
    const guint *player_of_feature;
} TuttiSplicer;

/* By splice: the value, or each class's probability. */
double *tutti_splicer_predict(const TuttiSplicer *self, const TuttiSplice *splices, gsize n,
                              const TuttiRun *run, GError **error);

/* How many groups of `n_splices` to ask about at a time; at least one. */
gsize tutti_splicer_batch(const TuttiSplicer *self, gsize n_splices);
