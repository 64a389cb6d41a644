/* What a few models say of one row, typed by hand and counted by the combiners' own routines.
 * Copied by assignment. */
#pragma once

#include "engine/combine/combiner.h"

#define TUTTI_POLL_MOST_MODELS 10
#define TUTTI_POLL_MOST_COLUMNS 4
#define TUTTI_POLL_NAME_BYTES 64

typedef struct {
    gboolean of_numbers; /* The columns are then separate cases, rather than classes. */
    guint n_models, n_columns;
    char names[TUTTI_POLL_MOST_COLUMNS][TUTTI_POLL_NAME_BYTES];
    double given[TUTTI_POLL_MOST_MODELS][TUTTI_POLL_MOST_COLUMNS]; /* Probabilities or numbers. */
    double accuracy[TUTTI_POLL_MOST_MODELS];
} TuttiPoll;

typedef enum {
    TUTTI_POLL_HARD,
    TUTTI_POLL_SOFT,
    TUTTI_POLL_WEIGHTED,
    TUTTI_POLL_N_RULES,
} TuttiPollRule;

typedef struct {
    const TuttiCombiner *combiner;
    double weights[TUTTI_POLL_MOST_MODELS];
    double terms[TUTTI_POLL_MOST_MODELS][TUTTI_POLL_MOST_COLUMNS]; /* What each model adds. */
    double sums[TUTTI_POLL_MOST_COLUMNS], shares[TUTTI_POLL_MOST_COLUMNS];
    gint32 winner; /* −1 where no model votes. */
    gboolean tie;
    gboolean weightless; /* No voter has an accuracy above 0, so all count alike. */
} TuttiPollCount;

/* "A", "B" and so on. */
const char *tutti_poll_model_name(guint model);

/* Of a model's probabilities, which are divided by it; exactly 1 where they add up but for
 * rounding. At 0 the model does not vote. */
double tutti_poll_total(const TuttiPoll *self, guint model);

TuttiPollCount tutti_poll_count(const TuttiPoll *self, TuttiPollRule rule);

/* For numbers: fills `answers` with each case's, by a combiner that learns nothing. */
void tutti_poll_combine(const TuttiPoll *self, const TuttiCombiner *combiner, double *answers);
