/* The model of every learner of TUTTI_FAMILY_BOOSTED, open to be replayed round by round.
 *
 * Make a router for the rows once; all that follows is then cheap and numbers the rows by their
 * position in it. Scores are stored by score, then by row: scores[s × n_rows + row].
 * Predictions are by row, as a model's. */
#pragma once

#include "engine/learners/learner.h"
#include "engine/model/link.h"
#include "engine/model/router.h"

typedef enum {
    TUTTI_SCHEME_SAMME,    /* A tree of classes a round. A score is a class's sum of α. */
    TUTTI_SCHEME_R2,       /* AdaBoost.R2: the α-weighted median of the trees. It has no scores. */
    TUTTI_SCHEME_GRADIENT, /* A tree a score and round, its leaves already times the rate. The score
                            * is the value, the second class's log odds, or a logit a class. */
} TuttiScheme;

typedef enum {
    TUTTI_STOP_NONE,     /* It ran all its rounds. */
    TUTTI_STOP_PERFECT,  /* The last round kept made no error. */
    TUTTI_STOP_TOO_WEAK, /* A round's weighted error reached 1 − 1/K, or 0.5 in AdaBoost.R2. */
    TUTTI_STOP_NO_SPLIT, /* No split was left to make. */
    TUTTI_STOP_HELD_OUT, /* The held-out rows' loss stopped falling; the best round is the last. */
} TuttiStop;

typedef struct {
    TuttiTree *trees;    /* `n_trees` of the ensemble's. */
    double alpha;        /* 1 in a gradient scheme. */
    double error;        /* Weighted; NaN in a gradient scheme. */
    double largest_miss; /* AdaBoost.R2: the absolute error that each row's was divided by. */
} TuttiRound;

typedef struct {
    TuttiModel model; /* Its notes say why it stopped. */
    TuttiScheme scheme;
    TuttiEnsemble ensemble;
    guint n_features;
    double rate;
    guint n_classes; /* 0 for regression. */
    guint n_present; /* The classes among the training rows: SAMME's K. */
    guint n_scores;
    /* For each score. AdaBoost, which starts from nothing, keeps here the class shares or the mean
     * that it predicts with no rounds. */
    double *start;
    guint n_trees;  /* In each round. */
    guint n_rounds; /* May be 0. */
    TuttiRound *rounds;
    TuttiStop stop;
    TuttiRows held_out; /* The dataset's rows that were set aside for early stopping. */

    /* Only a model file has these. */
    TuttiLink link;       /* Of a model of numbers. */
    gboolean adds_floats; /* A score is rounded to a float after each tree, as in XGBoost. */
} TuttiBoosted;

extern const TuttiModelClass tutti_boosted_class;

/* NULL where `model` is of another kind. */
const TuttiBoosted *tutti_boosted_from_model(const TuttiModel *model);

/* Running scores, for SAMME and the gradient scheme. Rounds count from 0. */
void tutti_boosted_start_scores(const TuttiBoosted *self, gsize n_rows, double *scores);
void tutti_boosted_add_round(const TuttiBoosted *self, guint round, const TuttiRouter *router,
                             double *scores);
void tutti_boosted_predict_scores(const TuttiBoosted *self, const double *scores, gsize n_rows,
                                  double *out);

/* What the first `n_rounds` rounds predict, in any scheme. */
void tutti_boosted_predict(const TuttiBoosted *self, guint n_rounds, const TuttiRouter *router,
                           double *out, const TuttiRun *run);

/* AdaBoost.R2 only: one row's weighted median after each round, written to `by_round`, given what
 * each round's tree predicts for it (see tutti_tree_predict()). */
void tutti_boosted_staged_medians(const TuttiBoosted *self, const double *tree_values,
                                  double *by_round);

/* AdaBoost only: turns the row weights that `round` was trained on into the next round's, exactly
 * as training did. `router` and `weights` are for `rows`, the training rows. The weights sum to 1,
 * and for round 0 are each 1.0 / rows.n where the fit had none. */
void tutti_boosted_reweight(const TuttiBoosted *self, guint round, const TuttiRouter *router,
                            const TuttiTarget *target, TuttiRows rows, double *weights);
