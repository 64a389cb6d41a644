/* The rules that make one member out of several. A rule is a way to weigh the voters and a way to
 * tally them. */
#pragma once

#include "engine/base/run.h"
#include "engine/data/folds.h"
#include "engine/model/member.h"

typedef enum {
    TUTTI_TALLY_VOTES, /* Each voter's weight goes to its label. */
    TUTTI_TALLY_MEAN,  /* The weighted mean of probabilities or values. */
    TUTTI_TALLY_MEDIAN,
} TuttiTally;

typedef struct {
    guint n_voters;
    const TuttiPredictions **of; /* For each voter, on the same rows. */
} TuttiVoters;

/* What weights are fitted from. Every row has a fold and all predictions, and no fold is empty. */
typedef struct {
    TuttiVoters voters;
    const TuttiTarget *target;
    const TuttiFolds *folds;
    TuttiMetric metric;
    const double *manual_weights; /* For each voter. */
} TuttiFitting;

typedef struct {
    const char *id;           /* The name of its member. */
    const char *title, *help; /* To be passed through gettext. */
    TuttiTask task;           /* TUTTI_TASK_GUESS for both. */
    gboolean needs_truth;
    gboolean is_manual; /* Tuned by a person who sees the scores, so it is left out of verdicts. */
    TuttiTally tally;

    /* Fills the zeroed `weights`, laid out as tutti_combiner_fit() says. May stop early once `run`
     * is cancelled. NULL where every voter weighs 1. */
    void (*fit)(const TuttiFitting *fitting, double *weights, const TuttiRun *run);
} TuttiCombiner;

/* NULL-terminated. A combiner's place here is its entry's `index`. */
const TuttiCombiner *const *tutti_combiners(void);

/* NULL where there is none. */
const TuttiCombiner *tutti_combiner_find(const char *id);

/* n_folds + 1 sets of n_voters weights, not normalised: for each fold those fitted without it, then
 * those fitted on all rows. Where a fit gives no voter any weight, all weigh 1; `weightless`
 * says whether the last one did. */
double *tutti_combiner_fit(const TuttiCombiner *self, const TuttiFitting *fitting,
                           gboolean *weightless, const TuttiRun *run);

static inline double
tutti_weights_total(const double *weights, guint n_voters)
{
    double total = 0;

    for (guint voter = 0; voter < n_voters; voter++)
        total += weights[voter];
    return total;
}

/* None is negative, and they can be normalised. */
gboolean tutti_weights_are_usable(const double *weights, guint n_voters);

/* Whether the set of weights numbered `fit` may learn from the rows of `fold`. */
static inline gboolean
tutti_fit_learns_from(const TuttiFolds *folds, guint fit, guint fold)
{
    return folds->ordered ? fold < fit : fold != fit;
}

/* `by_fold` has `width` totals for each fold. Adds to `by_fit`, which has as many for each set of
 * weights, those of the folds that the set may learn from. */
void tutti_fits_gather(const TuttiFolds *folds, const double *by_fold, gsize width, double *by_fit);
