/* The one vote: the class with the most votes wins. A tie goes to the class with more support,
 * which is the voters' summed probability, and then to the first class. */
#pragma once

#include <glib.h>

/* Sums this close are tied: 0.1 + 0.2 does not beat 0.3. */
#define TUTTI_VOTE_TIED (1 - 1e-12)

/* The classes with at least this many votes share the lead. */
static inline double
tutti_vote_lead(const double *votes, guint n_classes)
{
    double top = 0;

    for (guint k = 0; k < n_classes; k++)
        top = MAX(top, votes[k]);
    return top * TUTTI_VOTE_TIED;
}

/* The winner, or -1 in a tie. It spares a caller from summing the support where none is needed. */
static inline gint32
tutti_vote_sole_leader(const double *votes, guint n_classes)
{
    double lead = tutti_vote_lead(votes, n_classes);
    guint n_leaders = 0, leader = 0;

    for (guint k = 0; k < n_classes; k++) {
        guint leads = votes[k] >= lead;

        n_leaders += leads;
        leader += leads * k;
    }
    return n_leaders > 1 ? -1 : (gint32)leader;
}

/* Reads `support` only for the classes that share the lead. */
static inline guint
tutti_vote_winner(const double *votes, const double *support, guint n_classes)
{
    double lead = tutti_vote_lead(votes, n_classes), best = -1;
    guint winner = 0;

    for (guint k = 0; k < n_classes; k++) {
        if (votes[k] >= lead && support[k] * TUTTI_VOTE_TIED > best) {
            best = support[k];
            winner = k;
        }
    }
    return winner;
}

/* A model answers with shares alone, and its vote is the first of the largest. So a hard vote
 * inside a model spreads this part of each ballot by the voter's probabilities: enough to break a
 * tie by support, and no more. */
#define TUTTI_VOTE_SUPPORT_PART 1e-12

/* Adds such a ballot for the class `top`. `probabilities` is NULL for a voter that is certain. */
static inline void
tutti_vote_cast(double *shares, guint top, const double *probabilities, guint n_classes)
{
    if (probabilities == NULL) {
        shares[top] += 1;
        return;
    }
    for (guint k = 0; k < n_classes; k++)
        shares[k] += TUTTI_VOTE_SUPPORT_PART * probabilities[k];
    shares[top] += 1 - TUTTI_VOTE_SUPPORT_PART;
}
