/* What a boosted or bagged model did on the plan's first split, step by step. A step is a round of
 * boosting or a bagged member. Nothing here grows with rows × steps. */
#pragma once

#include "engine/learners/recipe.h"
#include "engine/metrics/loss.h"
#include "engine/validation/plan.h"

/* A figure for each step. All but the first two are errors of the ensemble up to that step. */
typedef enum {
    TUTTI_CURVE_WEIGHT,         /* AdaBoost's α. */
    TUTTI_CURVE_WEIGHTED_ERROR, /* Of the round's own learner. */
    TUTTI_CURVE_TRAINING,
    TUTTI_CURVE_HELD_OUT,
    TUTTI_CURVE_OUT_OF_BAG,
    /* The same learners under other rules, on the held-out rows. */
    TUTTI_CURVE_HARD_VOTE,
    TUTTI_CURVE_SOFT_VOTE,
    TUTTI_CURVE_ACCURACY_WEIGHTED,
    TUTTI_CURVE_AVERAGE,
    TUTTI_CURVE_MEDIAN,
    TUTTI_CURVE_ERROR_WEIGHTED,
    TUTTI_N_CURVES,
} TuttiCurve;

typedef struct TuttiBagging TuttiBagging;
typedef struct TuttiBoosting TuttiBoosting;

/* Immutable. */
typedef struct {
    TuttiPlan *plan;
    TuttiSplit split;
    guint n_steps;
    TuttiMeasure measure;           /* What "error" means here. */
    double baseline;                /* Its error on the held-out rows. */
    double *curves[TUTTI_N_CURVES]; /* NULL where one does not apply. */
    guint n_training, n_held_out;   /* The errors are of so many rows: all, or a sample. */
    guint *features;                /* All of them, from the one that tells most by itself. */
    TuttiBagging *bagging;          /* Exactly one of these two is set. */
    TuttiBoosting *boosting;
} TuttiStudy;

/* One of the plan's splits, without the rows of a test file that have no truth. */
TuttiSplit tutti_known_split(const TuttiPlan *plan, guint index);

/* Of a boosted or bagged `model` that was fitted on the plan's first split. */
TuttiStudy *tutti_study_new(TuttiPlan *plan, const TuttiRecipe *recipe, TuttiModel *model,
                            const TuttiRun *run, GError **error);
TuttiStudy *tutti_study_ref(TuttiStudy *self);
void tutti_study_unref(TuttiStudy *self);
gsize tutti_study_count_bytes(const TuttiStudy *self);

GVariant *tutti_study_to_variant(const TuttiStudy *self);
/* Fails unless the untrusted record is sound, and is of the kind that `learner` gives. */
TuttiStudy *tutti_study_from_variant(GVariant *variant, TuttiPlan *plan,
                                     const TuttiLearner *learner, GError **error);

/* As in project files and CSV. */
const char *tutti_curve_id(TuttiCurve curve);
const char *tutti_measure_id(TuttiMeasure measure);

/* A model file is measured on one set of rows, so only one of its two curves is rightly named. */
gboolean tutti_study_has_curve(const TuttiStudy *self, TuttiCurve curve);

/* The first step, from 1, with the least held-out error. */
guint tutti_study_best_step(const TuttiStudy *self);

/* The step, from 1, that a view's `round` stands for. */
guint tutti_study_step(const TuttiStudy *self, guint round);

/* Whether the training rows are rows of the scored table too, which they are not with a test
 * file. */
gboolean tutti_study_shares_rows(const TuttiStudy *self);

/* A boosting round's weight and error, for `round` from 1 to `n_steps`: α and the weighted error
 * for AdaBoost, the learning rate and the training error for gradient boosting. */
void tutti_study_round(const TuttiStudy *self, guint round, double *weight, double *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiStudy, tutti_study_unref)
