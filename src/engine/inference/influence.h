/* The sampling error of a score, from each row's influence on it. Rows that are not independent,
 * such as those of a group or of a stretch of time, count as one unit. */
#pragma once

#include "engine/base/run.h"
#include "engine/data/folds.h"
#include "engine/metrics/scores.h"

/* More folds than this are merged, since each costs a fit of every combiner. */
#define TUTTI_MOST_FITTED_FOLDS 20

typedef struct {
    const TuttiTarget *target;
    const TuttiFolds *folds;
    gboolean folds_may_differ; /* They were given, so they may be groups that nobody declared. */
    gsize fold_sizes[TUTTI_MOST_FITTED_FOLDS];
    gsize n_units;
    guint32 *unit_of_row; /* NULL where each row is a unit. */
    gsize *unit_sizes;
    TuttiMetric metric;
    TuttiTarget *wrong_target; /* For scores of probabilities: another class on every row. */
} TuttiSampling;

/* The squares of the units' influence sum to the score's variance. A sample may lack some rare kind
 * of row, so a pseudo-observation of it is allowed for too. */
typedef struct {
    double *of_unit;
    double of_fold[TUTTI_MOST_FITTED_FOLDS];
    double pseudo_loss;     /* Losses: the influence of one more row, of a wrong class. */
    double pseudo_variance; /* Counts: the variance of one more row that this alone gets right. */
} TuttiInfluence;

/* Borrows `target` and `folds`. */
TuttiSampling *tutti_sampling_new(const TuttiTarget *target, const TuttiFolds *folds,
                                  gboolean folds_given, TuttiMetric metric);
void tutti_sampling_free(TuttiSampling *self);

/* Also fills `scores`, which may be NULL. */
TuttiInfluence *tutti_influence_new(const TuttiSampling *sampling,
                                    const TuttiPredictions *predictions, TuttiScores *scores,
                                    const TuttiRun *run);
TuttiInfluence *tutti_influence_ref(TuttiInfluence *self);
void tutti_influence_unref(TuttiInfluence *self);

/* The variance of the score of `a` minus that of `b`, which may be NULL, as the units show it. */
double tutti_sampling_variance(const TuttiSampling *self, const TuttiInfluence *a,
                               const TuttiInfluence *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiInfluence, tutti_influence_unref)
