/* The stages that make a comparison, in the order in which comparison.c runs them. Each fills its
 * part of `self`. `previous`, a comparison without `manual`, and `stored`, a record from
 * tutti_comparison_to_variant(), may be NULL; a stage takes from them what it can. */
#pragma once

#include "engine/inference/comparison.h"

/* rows.c: the scored rows, their target and their folds, and notes on the rows left out. */
gboolean tutti_comparison_choose_rows(TuttiComparison *self, const TuttiComparison *previous,
                                      GError **error);

/* Renumbers `folds` so that they have no gaps, hold every row, and are few enough to fit. */
TuttiFolds *tutti_folds_tidy(TuttiFolds *folds);

/* entries.c: the baselines, the members, and every combiner but `manual`. */
gboolean tutti_comparison_add_entries(TuttiComparison *self, const TuttiComparisonRequest *request,
                                      const TuttiComparison *previous, GVariant *stored,
                                      const TuttiRun *run, GError **error);

/* Takes `combination`. */
TuttiEntry *tutti_comparison_add_combination(TuttiComparison *self, TuttiCombination *combination,
                                             GVariant *stored, const TuttiRun *run);

/* ruling.c: gives a new entry the rule that the request asks for, if any, and has its member follow
 * it. The voters of a combination must have had theirs. */
void tutti_comparison_rule_entry(const TuttiComparison *self, TuttiEntry *entry, GVariant *stored,
                                 const TuttiRun *run);
gboolean tutti_request_calibrates(const TuttiComparisonRequest *self, guint index);

/* Whether a member gets the same rule from both, given the same rows, folds and calibration. */
gboolean tutti_requests_decide_alike(const TuttiComparisonRequest *a,
                                     const TuttiComparisonRequest *b);

/* scoring.c: the scores, the intervals and the verdict. Needs a truth. */
void tutti_comparison_score(TuttiComparison *self, const TuttiComparison *previous,
                            GVariant *stored, const TuttiRun *run);

/* The scores of one entry, unless it has them, its influence and its interval. */
void tutti_comparison_score_entry(const TuttiComparison *self, TuttiEntry *entry,
                                  const TuttiRun *run);

/* verdict.c. These need the influence of the entries that they compare. */
void tutti_comparison_measure_against_baseline(const TuttiComparison *self, TuttiEntry *entry);
TuttiVerdict tutti_comparison_judge(const TuttiComparison *self, const TuttiRun *run);

/* Follows from the scores and the verdict. */
const TuttiEntry *tutti_comparison_recommend(const TuttiComparison *self);

/* stored.c. These two fail where `stored` is damaged. */
gboolean tutti_stored_read_folds(GVariant *stored, TuttiFolds *folds, GError **error);
TuttiCombination *tutti_stored_read_combination(GVariant *stored, const TuttiComparison *comparison,
                                                const TuttiCombiner *combiner, GError **error);

/* The record of the entry of that name, or NULL. */
GVariant *tutti_stored_find_entry(GVariant *stored, const char *name);

/* FALSE where `stored` is NULL. */
gboolean tutti_stored_lacks_entry(GVariant *stored, const char *name);

/* Fills the scores if `stored` has them all; else changes nothing. */
gboolean tutti_stored_read_scores(GVariant *stored, TuttiComparison *comparison);

/* Replaces the intervals, the verdict, the recommendation and the colours by those stored. */
void tutti_stored_read_conclusions(GVariant *stored, TuttiComparison *comparison);

/* entry.c. Takes `member`. */
TuttiEntry *tutti_entry_new(TuttiMember *member, int index);
void tutti_entry_free(TuttiEntry *self);

/* Each voter's predictions for the training rows beside a test file. NULL where one has none. */
const TuttiPredictions **tutti_comparison_list_held_out(const TuttiComparison *self);
