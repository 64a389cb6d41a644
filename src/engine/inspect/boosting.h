/* A boosted model, replayed round by round. The trees are kept, so any round can be worked out
 * again for a few rows; what needs every row is summed up once. Rounds count from 1, and "the
 * weights of a round" are those that it leaves for the next. */
#pragma once

#include "engine/inspect/slice.h"
#include "engine/inspect/study.h"
#include "engine/learners/trees/boosted.h"

struct TuttiBoosting {
    const TuttiBoosted *boosted;
    TuttiSample shown; /* The training rows that are drawn: all, or a sample. */
    TuttiRouter *shown_router;
    TuttiFeaturePair natural_features;

    /* AdaBoost only. Each array is by round, and each round's weights sum to 1. */
    float *shown_weights;
    guint n_heaviest;
    guint32 *heaviest_rows; /* Of all training rows, the heaviest first. */
    double *heaviest_weights;
    double *class_shares; /* Of the weight. The even start comes before round 1. */
};

/* Whether it is AdaBoost, which reweights rows, rather than gradient boosting. */
gboolean tutti_boosting_reweights(const TuttiStudy *study);

/* The weighted error at which AdaBoost stops. */
double tutti_boosting_chance_error(const TuttiStudy *study);

/* AdaBoost.R2 keeps a first round even if it is no better than chance, and then stops. */
gboolean tutti_boosting_kept_weak_round(const TuttiBoosted *boosted);

typedef struct {
    gsize row; /* Of the training data. */
    double weight;
    double times_even;    /* The weight over that of an even share. */
    double truth, answer; /* The latter by the ensemble so far: a value, or a class's number. */
} TuttiHeavyRow;

/* TuttiHeavyRow, the heaviest first. */
GArray *tutti_boosting_list_heaviest(const TuttiStudy *study, guint round);

/* Each class's share of the weight; round 0 is the start. */
const double *tutti_boosting_class_shares(const TuttiStudy *study, guint round);

/* The largest of those shares in any round. */
double tutti_boosting_largest_share(const TuttiStudy *study);

/* The weight of every training row, in the split's order; round 0 is the start. NULL once
 * cancelled. */
double *tutti_boosting_weights_new(const TuttiStudy *study, guint round, const TuttiRun *run,
                                   GError **error);

/* The shown rows in the order of their truth. A class's residual is 1 minus the probability given
 * to the true class. */
typedef struct {
    gsize n;
    guint32 *rows;
    gint32 *classes;     /* NULL for numbers. */
    double *start, *now; /* The residuals of the baseline, and those after the round. */
    double share_left;   /* Of the mean squared residual. */
} TuttiResiduals;

TuttiResiduals tutti_boosting_residuals(const TuttiStudy *study, guint round, const TuttiRun *run);
void tutti_residuals_clear(TuttiResiduals *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiResiduals, tutti_residuals_clear)
