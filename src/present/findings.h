/* What a comparison shows, as translated plain text in the data's own numbers. */
#pragma once

#include "engine/base/format.h"
#include "engine/inference/comparison.h"

/* The target: its mean and spread, or its classes. */
char *tutti_finding_data(const TuttiComparison *comparison);

/* Takes both, either of which may be NULL. */
char *tutti_findings_join(char *first, char *second);

/* `entry`, for which NULL stands for the best single member, against the baseline: one sentence on
 * the chosen metric; how it does on a rare class and against the last value, or NULL; and both. */
char *tutti_finding_headline(const TuttiComparison *comparison, const TuttiEntry *entry);
char *tutti_finding_details(const TuttiComparison *comparison, const TuttiEntry *entry);
char *tutti_finding_baseline(const TuttiComparison *comparison, const TuttiEntry *entry);

/* `entry` against repeating the last value, or that no model beats that. NULL where there is no
 * such baseline. */
char *tutti_finding_last_value(const TuttiComparison *comparison, const TuttiEntry *entry);

/* “R² = 1 − MSE / Var(y) = 1 − 2 / 10 = 0.8”, or the like with Brier scores for classes. `entry` is
 * as above. NULL where there is no member, no truth or no MSE. */
char *tutti_finding_worked_r2(const TuttiComparison *comparison, const TuttiEntry *entry);

/* The verdict in one sentence, the numbers behind it in another, and both together with the advice.
 * NULL where its outcome is TUTTI_OUTCOME_NONE. */
char *tutti_finding_outcome(const TuttiComparison *comparison);
char *tutti_finding_evidence(const TuttiComparison *comparison);
char *tutti_finding_verdict(const TuttiComparison *comparison);

/* What to use, and why. NULL where there is nothing to choose between. */
char *tutti_finding_advice(const TuttiComparison *comparison);

/* That no member is more accurate than always guessing the commonest class; NULL if one is. */
char *tutti_finding_majority(const TuttiComparison *comparison);

/* On how many rows the hard and the soft vote differ; NULL where there are no such votes. */
char *tutti_finding_hard_and_soft(const TuttiComparison *comparison);

/* On how many rows the rules disagree, `count` being the length of tutti_disagreements_new(), and
 * then the finding above. */
char *tutti_finding_disagreements(const TuttiComparison *comparison, gsize count);

/* The verdict, else how far the members agree or why there is no vote; then the majority finding
 * and the advice. */
char *tutti_finding_voting(const TuttiComparison *comparison);

/* "better", "worse" or "unclear"; NULL for TUTTI_OUTCOME_NONE. */
const char *tutti_outcome_id(TuttiOutcome outcome);
