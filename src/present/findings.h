/* What a comparison shows, as translated plain text in the data's own numbers. */
#pragma once

#include "engine/base/format.h"
#include "engine/inference/comparison.h"

/* The target: its mean and spread, or its classes. */
char *tutti_finding_data(const TuttiComparison *comparison);

/* `entry` against the baseline; NULL stands for the best single member. */
char *tutti_finding_baseline(const TuttiComparison *comparison, const TuttiEntry *entry);

/* “R² = 1 − MSE / Var(y) = 1 − 2 / 10 = 0.8”, or the like with Brier scores for classes. `entry` is
 * as above. NULL where there is no member, no truth or no MSE. */
char *tutti_finding_worked_r2(const TuttiComparison *comparison, const TuttiEntry *entry);

/* The verdict in one sentence, the numbers behind it in another, and both together. NULL where its
 * outcome is TUTTI_OUTCOME_NONE. */
char *tutti_finding_outcome(const TuttiComparison *comparison);
char *tutti_finding_evidence(const TuttiComparison *comparison);
char *tutti_finding_verdict(const TuttiComparison *comparison);

/* That no member is more accurate than always guessing the commonest class; NULL if one is. */
char *tutti_finding_majority(const TuttiComparison *comparison);

/* On how many rows the hard and the soft vote differ; NULL where there are no such votes. */
char *tutti_finding_hard_and_soft(const TuttiComparison *comparison);

/* On how many rows the rules disagree, `count` being the length of tutti_disagreements_new(), and
 * then the finding above. */
char *tutti_finding_disagreements(const TuttiComparison *comparison, gsize count);

/* The verdict and the majority finding; else how far the members agree, or why there is no vote. */
char *tutti_finding_voting(const TuttiComparison *comparison);

/* "better", "worse" or "unclear"; NULL for TUTTI_OUTCOME_NONE. */
const char *tutti_outcome_id(TuttiOutcome outcome);

/* With its sign and three significant digits, in the notation that suits the `largest` size among
 * the figures around it. */
TuttiFigure tutti_format_difference_beside(double difference, double largest);
