/* Paired intervals for the difference between two scores, from each row's influence on them. Rows
 * that are not independent, such as those of a group or of a stretch of time, count as one unit. */
#pragma once

#include "engine/base/run.h"
#include "engine/combine/folds.h"
#include "engine/metrics/scores.h"

/* More folds than this are merged, since each costs a fit of every set of weights. */
#define TUTTI_MOST_FITTED_FOLDS 20

typedef struct {
    const TuttiFolds *folds;
    gboolean folds_may_differ; /* They were given, so they may be groups that nobody declared. */
    gsize fold_sizes[TUTTI_MOST_FITTED_FOLDS];
    gsize n_units;
    guint32 *unit_of_row; /* NULL where each row is a unit. */
    gsize *unit_sizes;
    double unseen_variance; /* Of a difference, for rare kinds of row that the sample may lack. */
} TuttiSampling;

/* The sampling error of one score, in parts whose squares sum to its variance. */
typedef struct {
    double *of_unit;
    double of_fold[TUTTI_MOST_FITTED_FOLDS];
} TuttiNoise;

/* Borrows `folds`. */
TuttiSampling *tutti_sampling_new(const TuttiTarget *target, const TuttiFolds *folds,
                                  gboolean folds_given, TuttiMetric metric);
void tutti_sampling_free(TuttiSampling *self);

/* Takes `influence`, as tutti_scores_measure() gives it. */
TuttiNoise *tutti_noise_new(const TuttiSampling *sampling, double *influence);
void tutti_noise_free(TuttiNoise *self);

/* How far the interval of the difference reaches to each side, where `normal` standard errors would
 * do in a large sample. NaN where there are too few rows to tell. */
double tutti_sampling_margin(const TuttiSampling *self, const TuttiNoise *a, const TuttiNoise *b,
                             double normal);

/* `count` × `count`: the covariance of the scores, each taken relative to the last. */
double *tutti_sampling_covariance(const TuttiSampling *self, const TuttiNoise *const *noises,
                                  guint count, const TuttiRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiNoise, tutti_noise_free)
