/* What the files that make a comparison share. */
#pragma once

#include "engine/inference/comparison.h"
#include "engine/inference/interval.h"

/* A comparison with a `manual` entry is a thin layer over one without, its core. Moving a slider
 * makes a new layer over the same core. */
typedef struct TuttiComparisonPrivate {
    TuttiComparison parent;
    struct TuttiComparisonPrivate
        *core; /* NULL in a core. A layer borrows all but its arrays from it. */
    TuttiComparisonRequest request; /* Without colours and manual weights. */
    TuttiVoters voters;
    gboolean folds_given;
    TuttiSampling *sampling; /* NULL where there is no truth. */
    /* For each entry, the baseline first. Those of the members are kept for the next comparison;
     * the others, and those that a project did not need, are NULL. */
    TuttiNoise **noises;
} TuttiComparisonPrivate;

/* `previous`, a core, and `stored`, as from tutti_comparison_to_variant(), may be NULL. */
TuttiComparisonPrivate *tutti_core_new(const TuttiComparisonRequest *request,
                                       const TuttiComparisonPrivate *previous, GVariant *stored,
                                       const TuttiRun *run, GError **error);
void tutti_core_clear(TuttiComparisonPrivate *self);

/* `core` itself where there is no manual entry to add. `weights` is for each member, or NULL. */
TuttiComparison *tutti_core_with_weights(TuttiComparisonPrivate *core, const double *weights,
                                         const TuttiRun *run, GError **error);

/* Takes `combination`. */
TuttiEntry *tutti_core_combine(const TuttiComparisonPrivate *self, TuttiCombination *combination,
                               const TuttiRun *run);

/* Fills the entry's scores, unless it has them, and returns the noise of the chosen one. */
TuttiNoise *tutti_core_score(const TuttiComparisonPrivate *self, TuttiEntry *entry,
                             gboolean has_scores, const TuttiRun *run);

/* Fills the scores, the intervals and the verdict, taking what it can from `previous` and `stored`.
 * Needs a truth. */
void tutti_core_score_all(TuttiComparisonPrivate *self, const TuttiComparisonPrivate *previous,
                          GVariant *stored, const TuttiRun *run);

/* Whether a scored entry's errors are too large for a double once they are squared. */
gboolean tutti_entry_overflows(const TuttiEntry *self);

/* Fills the scored rows, their target and their folds, and notes the rows left out. */
gboolean tutti_core_choose_rows(TuttiComparisonPrivate *self,
                                const TuttiComparisonPrivate *previous, GError **error);

/* Renumbers `folds` so that they have no gaps, hold every row, and are few enough to fit. */
TuttiFolds *tutti_folds_tidy(TuttiFolds *folds);

void tutti_core_measure_against_baseline(const TuttiComparisonPrivate *self, TuttiEntry *entry,
                                         const TuttiNoise *noise);

/* Needs the noise of every entry. */
TuttiVerdict tutti_core_judge(const TuttiComparisonPrivate *self, const TuttiRun *run);

/* Lists the entry, and notes what is odd about its weights. */
void tutti_core_add_combined(TuttiComparison *self, TuttiEntry *entry);

/* These take from `stored` what it has, and fail where that is damaged. */
gboolean tutti_stored_read_folds(GVariant *stored, TuttiComparisonPrivate *core, GError **error);
gboolean tutti_stored_read_combination(GVariant *stored, const TuttiComparisonPrivate *core,
                                       const TuttiCombiner *combiner,
                                       TuttiCombination **combination, GError **error);

/* Fills the scores and the verdict's pair if `stored` has them all; else changes nothing. */
gboolean tutti_stored_read_results(GVariant *stored, TuttiComparison *comparison);

/* Takes `member`. */
TuttiEntry *tutti_entry_new(TuttiMember *member, int index);
void tutti_entry_free(TuttiEntry *self);
