/* What is done to a member's probabilities before they count: they may be calibrated, and for two
 * classes the answer may follow a threshold. Like a combination, a rule has a fit for each fold,
 * which has not seen that fold, and then a final one for new rows. Immutable once filled. */
#pragma once

#include "engine/metrics/calibration.h"
#include "engine/model/predictor.h"

typedef enum {
    TUTTI_CUT_NATURAL,   /* The least cost where there are costs, else each model's own answer. */
    TUTTI_CUT_THRESHOLD, /* The user's, for every model. */
    TUTTI_CUT_CAPACITY,  /* So many rows, from the most probable down. */
} TuttiCut;

/* How the user wants the rows to act on to be chosen, where there are two classes. */
typedef struct {
    TuttiCosts costs;
    TuttiCut cut;
    double threshold;
    guint64 capacity;
} TuttiActionPolicy;

/* Whether answers follow a threshold at all. */
gboolean tutti_policy_is_set(const TuttiActionPolicy *self);
gboolean tutti_policy_equal(const TuttiActionPolicy *a, const TuttiActionPolicy *b);

typedef struct {
    guint n_folds, n_classes;
    guint positive;
    /* For each class, or only for the positive one of two, those of all the fits. May be NULL. */
    TuttiCalibration *calibrations;
    /* For each fit, the probability from which the answer is the positive class. May be NULL. */
    double *thresholds;
    guint64 capacity; /* No more rows of one table than this get that answer; 0 for any number. */
} TuttiAnswerRule;

/* With nothing to do yet. */
TuttiAnswerRule *tutti_answer_rule_new(const TuttiTarget *target, guint n_folds);

guint tutti_answer_rule_n_calibrated_classes(const TuttiAnswerRule *self);

/* The final one. NaN where there is none; `self` may be NULL. */
double tutti_answer_rule_threshold(const TuttiAnswerRule *self);

/* Each row by its fold's fit, or by the final one where `fold_of_row` is NULL. Labels alone stay as
 * they are, and so does everything where `self` is NULL. */
TuttiMember *tutti_answer_rule_apply(const TuttiAnswerRule *self, TuttiMember *member,
                                     const gint32 *fold_of_row);

/* Takes back the least probable answers of a whole table, down to the capacity. `self` may be NULL.
 */
void tutti_answer_rule_limit(const TuttiAnswerRule *self, TuttiPredictions *predictions);

/* `predictor`, followed by one fit of the rule: a fold's, or `n_folds` for the final one. Takes
 * `predictor`. Either may be NULL. It answers each row alone, and so knows no capacity. */
TuttiPredictor *tutti_answer_rule_wrap(TuttiAnswerRule *self, guint fit, TuttiPredictor *predictor);

/* The least threshold that no more than `capacity` rows reach. */
double tutti_threshold_for_capacity(const TuttiPredictions *predictions, guint class_index,
                                    guint64 capacity);

/* To and from an a{sv} record. The second fills what the untrusted record has soundly. */
void tutti_answer_rule_store(const TuttiAnswerRule *self, GVariantBuilder *record);
void tutti_answer_rule_restore(TuttiAnswerRule *self, GVariant *record);

TuttiAnswerRule *tutti_answer_rule_ref(TuttiAnswerRule *self);
void tutti_answer_rule_unref(TuttiAnswerRule *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiAnswerRule, tutti_answer_rule_unref)
