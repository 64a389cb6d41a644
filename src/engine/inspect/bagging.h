/* The members of a bagged model, one by one. The model itself is not kept, since a forest can be
 * larger than its data: only the curves are, and the members' answers for a bounded number of
 * rows. */
#pragma once

#include "engine/inspect/study.h"

/* Rows whose every answer is kept. An answer is a value or the number of a class. */
typedef struct {
    TuttiRows rows;
    float *answers;     /* By row, one for each member; NaN from a member that drew the row. */
    double *aggregates; /* Of each row's answers, by the ensemble's rule; NaN without any. */
} TuttiKeptRows;

struct TuttiBagging {
    TuttiCurve rule;       /* The hard vote, the soft vote or the average. */
    double single_error;   /* The mean of the members' own held-out errors. */
    double *unseen_shares; /* For each member, the share of all training rows that it never drew. */
    double out_of_bag_score; /* Accuracy or R²; NaN where no fair one can be had. */
    TuttiKeptRows training, held_out;
    guint8 *draws; /* By kept training row: how often each member drew it, up to 255. */
};

/* What the members that never saw a row made of it. */
typedef struct {
    gsize row;
    gboolean held_out;    /* Else it is a training row. */
    const float *answers; /* One for each member, or NaN. */
    guint n_answers;      /* That are not NaN. */
    double truth, aggregate;
    double disagreement; /* The standard deviation, or the share of votes against the aggregate. */
} TuttiSpread;

/* FALSE where the answers for `row`, a row of the scored table, were not kept or there are none. */
gboolean tutti_bagging_find_spread(const TuttiStudy *study, gssize row, TuttiSpread *spread);

/* TuttiSpread: up to `most` held-out rows, those with the most disagreement first. */
GArray *tutti_bagging_list_disputed(const TuttiStudy *study, guint most);

/* The number of votes for each class. */
guint *tutti_spread_count_votes(const TuttiStudy *study, const TuttiSpread *spread);

/* The mean of `unseen_shares`. */
double tutti_bagging_mean_unseen(const TuttiStudy *study);
