/* The rules that make one member out of several. A combiner is a way to fit, and a combination is a
 * fit. Most combiners are a way to weigh the voters and a way to tally them (weighted.h); any other
 * brings a class of its own, as the median does. */
#pragma once

#include "engine/combine/fitting.h"

typedef struct TuttiCombination TuttiCombination;

typedef struct {
    gsize size; /* Of the class's own struct, which starts with a TuttiCombination. */

    /* Fits the models that fitting.h lists, or only the final one where the combination's `n_folds`
     * is 0. May stop early once `run` is cancelled. NULL where there is nothing to learn, and then
     * `store`, `restore` and `clear` are NULL too. */
    void (*fit)(TuttiCombination *self, const TuttiFitting *fitting, const TuttiRun *run);
    /* Answers each row by its fold's model, or by the final one where `fold_of_row` is NULL.
     * Returns the number of tied votes. */
    gsize (*predict)(const TuttiCombination *self, const TuttiVoters *voters,
                     const gint32 *fold_of_row, TuttiPredictions *out, const TuttiRun *run);
    /* Adds what predicting needs to an a{sv} record. */
    void (*store)(const TuttiCombination *self, GVariantBuilder *record);
    /* FALSE unless the untrusted record is sound. */
    gboolean (*restore)(TuttiCombination *self, GVariant *record);
    void (*clear)(TuttiCombination *self);
} TuttiCombinationClass;

typedef enum {
    TUTTI_TALLY_NONE,  /* The combiner is no weighted sum. */
    TUTTI_TALLY_VOTES, /* Each voter's weight goes to its label. */
    TUTTI_TALLY_MEAN,  /* The weighted mean of probabilities or values. */
} TuttiTally;

typedef struct {
    const char *id;           /* The name of its member. */
    const char *title, *help; /* To be passed through gettext. */
    TuttiTask task;           /* TUTTI_TASK_GUESS for both. */
    gboolean needs_truth;     /* So it is cross-fitted. */
    gboolean is_manual; /* Tuned by a person who sees the scores, so it is left out of verdicts. */
    gboolean may_be_absent; /* From projects of the earlier formats. */
    const TuttiCombinationClass *klass;

    /* The rest is for tutti_weighted_class. `weigh` fills the zeroed `weights` with one for each
     * voter of each model, in any scale; it is NULL where every voter weighs 1. */
    TuttiTally tally;
    void (*weigh)(const TuttiFitting *fitting, double *weights, const TuttiRun *run);
} TuttiCombiner;

/* NULL-terminated. */
const TuttiCombiner *const *tutti_combiners(void);

/* NULL where there is none. */
const TuttiCombiner *tutti_combiner_find(const char *id);

static inline gboolean
tutti_combiner_suits(const TuttiCombiner *self, const TuttiTarget *target)
{
    return (self->task == TUTTI_TASK_GUESS || self->task == target->task) &&
           (!self->needs_truth || target->n_known > 0);
}
