/* The baseline, the members and their combinations, scored on the same rows. Immutable. */
#pragma once

#include "engine/base/run.h"
#include "engine/combine/combination.h"
#include "engine/inference/influence.h"
#include "engine/model/answer-rule.h"

/* Where a test file is scored: the training rows, and some members' out-of-fold predictions for
 * them. Both are NULL where no calibration or threshold needs them. */
typedef struct {
    TuttiTarget *target;
    GPtrArray *members; /* TuttiMember. */
} TuttiHeldOut;

void tutti_held_out_clear(TuttiHeldOut *self);

typedef struct {
    TuttiTarget *target;
    GPtrArray *members;        /* TuttiMember: imported, then trained. Up to TUTTI_MAX_MEMBERS. */
    const gboolean *voting;    /* For each member. */
    const guint *colors;       /* For each member, below TUTTI_MAX_MEMBERS; NULL to count from 0. */
    const char *const *titles; /* For each member, interned; NULL for their names. */
    const double *manual_weights; /* For each member; NULL leaves out `manual`. */
    TuttiMember *train_mean;      /* May be NULL. */
    TuttiMember *last_value;      /* May be NULL. */
    const guint8 *withheld; /* For each row: not scored, for a reason noted elsewhere. Or NULL. */
    TuttiFolds *folds;      /* NULL for five seeded ones. */
    TuttiMetric metric;     /* One for the target's task. */
    guint64 seed;

    gboolean first_is_positive; /* Of two classes. */
    TuttiActionPolicy policy;   /* Likewise. */
    const gboolean *calibrated; /* For each member. May be NULL. */
    TuttiHeldOut held_out;
} TuttiComparisonRequest;

/* A line of the score table. */
typedef struct {
    TuttiMember *member; /* On the scored rows. */
    TuttiScores scores;
    int index;                  /* Among the request's members, or among the combiners. */
    guint color;                /* For a member: its place in the palette. */
    const char *title;          /* For a member: the request's, or NULL. */
    gboolean voting;            /* For a member: whether the combiners use it. */
    double against_baseline[2]; /* The 95% interval of its metric minus the baseline's, or NaN. */

    TuttiCombination *combination; /* NULL unless combined. */
    const TuttiCombiner *combiner; /* The combination's, or NULL. */
    const double *weights;         /* Likewise. */
    gsize n_ties;

    TuttiAnswerRule *rule; /* What `member` has followed, and new rows must. May be NULL. */
    TuttiMember *held_out; /* Its own among the request's, after the rule. May be NULL. */

    TuttiInfluence *influence; /* Kept for the next comparison. May be NULL. */
} TuttiEntry;

typedef enum {
    TUTTI_OUTCOME_NONE, /* There is nothing to compare. */
    TUTTI_OUTCOME_BETTER,
    TUTTI_OUTCOME_WORSE,
    TUTTI_OUTCOME_UNCLEAR,
} TuttiOutcome;

typedef struct {
    TuttiOutcome outcome;
    const TuttiEntry *single, *combined;
    double difference, interval[2]; /* Combined minus single. */
} TuttiVerdict;

typedef struct TuttiComparison {
    gsize n_rows;
    guint32 *rows;       /* For each scored row, its row in the request; ascending. */
    TuttiTarget *target; /* On the scored rows. Its `n_known` is 0 where there is no truth. */
    TuttiFolds *folds;   /* On the scored rows. */
    TuttiMetric metric;
    double mean, variance; /* Regression. */
    double *class_shares;  /* Classification. */

    GPtrArray *entries; /* TuttiEntry: the baselines, the members, then the combiners. */
    GPtrArray *singles; /* The imported and trained ones among `entries`. */
    GPtrArray *voters;  /* The ones among `singles` that vote. */
    TuttiVoters votes;  /* Their predictions. */
    GPtrArray *combined;
    const TuttiEntry *baseline; /* NULL where there is no truth. */
    TuttiVerdict verdict;
    /* What to use: a member or a combiner, never a baseline or `manual`. NULL without members. */
    const TuttiEntry *recommended;
    GPtrArray *notes;

    /* The rest is for the next comparison. */
    TuttiComparisonRequest request; /* Without colours, titles and manual weights. */
    gboolean folds_given;
    TuttiSampling *sampling;                /* NULL where there is no truth. */
    struct TuttiComparison *without_manual; /* Owns all but `manual`; NULL where there is none. */
} TuttiComparison;

/* Takes from `previous`, which may be NULL, whatever the request leaves unchanged. */
TuttiComparison *tutti_comparison_new(const TuttiComparisonRequest *request,
                                      TuttiComparison *previous, const TuttiRun *run,
                                      GError **error);

/* By member name; NULL where there is none. */
const TuttiEntry *tutti_comparison_find(const TuttiComparison *self, const char *name);

/* The best of `entries` on the comparison's metric; NULL where there is none. */
const TuttiEntry *tutti_comparison_best(const TuttiComparison *self, const GPtrArray *entries);

/* The best single member, else the first, which still has other scores; NULL where there is none.
 */
const TuttiEntry *tutti_comparison_leader(const TuttiComparison *self);

/* Where a row of the request is among the scored rows, or -1. */
gssize tutti_comparison_position(const TuttiComparison *self, gsize row);

/* A member's predictions for all the request's rows, after its rule. */
TuttiMember *tutti_comparison_dup_on_all_rows(const TuttiComparison *self,
                                              const TuttiEntry *single);

/* What people call it, in their language. Its member's name is the id for files and scripts. */
const char *tutti_entry_title(const TuttiEntry *self);

/* The request's `train_mean`. It all but repeats the baseline, so only files and the terminal list
 * it. */
gboolean tutti_entry_is_train_mean(const TuttiEntry *self);

/* How far the entry is from a perfect score on `metric`, as a share of how far the baseline is. NaN
 * where the baseline is perfect or there is no truth. */
double tutti_comparison_error_left(const TuttiComparison *self, const TuttiEntry *entry,
                                   TuttiMetric metric);

/* The rarest class that occurs, if it has under half of an even share of the rows; else -1. */
gint32 tutti_comparison_rare_class(const TuttiComparison *self);

/* What a perfect score would differ by from `score`. No interval reaches beyond it, and an end that
 * lies there stands for an open one. */
double tutti_difference_of_perfect(TuttiMetric metric, double score);

/* What the interval of a difference in `metric` shows: unclear where it holds 0 or is NaN. */
TuttiOutcome tutti_interval_outcome(TuttiMetric metric, const double interval[2]);

/* The request's `last_value`; NULL where there is none. */
const TuttiEntry *tutti_comparison_last_value(const TuttiComparison *self);

/* The soft vote or the average; NULL where there is no vote. */
const TuttiEntry *tutti_plain_combination(const TuttiComparison *comparison);

/* Whether a scored entry's errors are too large for a double once they are squared. */
gboolean tutti_entry_overflows(const TuttiEntry *self);

/* For project files: the weights, scores and intervals, so that reopening fits and scores nothing.
 */
GVariant *tutti_comparison_to_variant(const TuttiComparison *self);
TuttiComparison *tutti_comparison_from_variant(GVariant *variant,
                                               const TuttiComparisonRequest *request,
                                               const TuttiRun *run, GError **error);

TuttiComparison *tutti_comparison_ref(TuttiComparison *self);
void tutti_comparison_unref(TuttiComparison *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiComparison, tutti_comparison_unref)
