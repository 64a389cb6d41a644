/* Paired intervals for the difference between two scores, from each row's influence on them. Rows
 * that are not independent, such as those of a group or of a stretch of time, count as one unit. */
#pragma once

#include "engine/base/run.h"
#include "engine/data/folds.h"
#include "engine/metrics/scores.h"

/* More folds than this are merged, since each costs a fit of every set of weights. */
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

/* The sampling error of one score, in parts whose squares sum to its variance. */
typedef struct {
    double *of_unit;
    double of_fold[TUTTI_MOST_FITTED_FOLDS];
    double contrary_row;    /* The part that one more row would have, if it went against the
                               prediction. */
    double unseen_variance; /* For rare kinds of row that the sample may lack. */
    double refit_variance;  /* What the parts miss because the folds' weights share their rows. */
} TuttiInfluence;

/* How far an interval reaches below and above its estimate. */
typedef struct {
    double below, above;
} TuttiMargins;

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

/* For the score of `a` minus that of `b`, where `normal` standard errors would do in a large
 * sample. NaN where there are too few rows to tell. */
TuttiMargins tutti_sampling_margins(const TuttiSampling *self, const TuttiInfluence *a,
                                    const TuttiInfluence *b, double normal);

/* The variance of the score of `a` minus that of `b`, which may be NULL, as the units show it. */
double tutti_sampling_variance(const TuttiSampling *self, const TuttiInfluence *a,
                               const TuttiInfluence *b);

/* `count` × `count`: the covariance of the scores, each minus that of `reference`. */
double *tutti_sampling_covariance(const TuttiSampling *self,
                                  const TuttiInfluence *const *influences, guint count,
                                  const TuttiInfluence *reference, const TuttiRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiInfluence, tutti_influence_unref)
