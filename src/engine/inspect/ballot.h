/* How each rule reached its answer on one row. Rows are positions among the scored rows. */
#pragma once

#include "engine/inference/comparison.h"

typedef struct {
    const TuttiEntry *entry;
    const double *weights; /* For each voter, as used on this row's fold; may be NULL. */
    double *sums;          /* Classes: the raw weighted sum of each, else its probability. */
    gint32 winner;         /* Classes. */
    gboolean tie;
    double value; /* Numbers. */
} TuttiBallotRule;

typedef struct {
    TuttiComparison *comparison; /* Its `voters` hold each member's probabilities or value. */
    gsize position;
    guint fold;
    guint n_rules;
    TuttiBallotRule *rules; /* For each of the comparison's `combined`. */
} TuttiBallot;

TuttiBallot *tutti_ballot_new(TuttiComparison *comparison, gsize position);
void tutti_ballot_free(TuttiBallot *self);

/* What one voter adds to a rule's sum for a class. `class_index` is ignored for numbers. */
typedef struct {
    double weight;      /* NaN where the rule has none. */
    double given;       /* Its probability or value, or in a hard vote 1 for its own class. */
    gboolean is_logged; /* The weight multiplies the logarithm of `given`. */
    double product;
} TuttiBallotTerm;

TuttiBallotTerm tutti_ballot_term(const TuttiBallot *self, guint rule, guint voter,
                                  guint class_index);

typedef struct {
    double weight;    /* Of all the voters; NaN where the rule has none. */
    double intercept; /* NaN but for the stack. */
    double sum;       /* Of the intercept and the voters' products. */
    double answer;    /* The rule's value, or its entry in `sums`. */
} TuttiBallotTotal;

TuttiBallotTotal tutti_ballot_total(const TuttiBallot *self, guint rule, guint class_index);

/* Such as “0.4 × 0.7 + 0.5 × 0.8 = 0.68”. `class_index` is ignored for numbers. */
char *tutti_ballot_dup_arithmetic(const TuttiBallot *self, guint rule, guint class_index);

/* The classes that count on this row, at most `limit`, in class order: the truth, the winners, and
 * then those with the most votes and probability. */
GArray *tutti_ballot_dup_classes(const TuttiBallot *self, guint limit);

/* Whether a combiner's vote on a row was tied. */
gboolean tutti_rule_is_tied(const TuttiComparison *comparison, const TuttiEntry *entry,
                            gsize position);

/* The guint32 positions of the rows on which the rules do not all agree. For classes they ascend;
 * for numbers the widest spread comes first. */
GArray *tutti_disagreements_new(const TuttiComparison *comparison);

/* Numbers: the largest answer of any rule minus the smallest. */
double tutti_rules_spread(const TuttiComparison *comparison, gsize position);

/* The rows on which two entries give different answers. */
gsize tutti_entries_count_differences(const TuttiEntry *a, const TuttiEntry *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiBallot, tutti_ballot_free)
