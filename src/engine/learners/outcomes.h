/* The target as the linear model and the support vector machine see it: a standardised number, or
 * only those classes that occurred in training. */
#pragma once

#include "engine/learners/learner.h"

typedef struct {
    guint n_present;    /* 1 for a number. */
    guint *present;     /* The classes that occurred, ascending; NULL for a number. */
    double mean, scale; /* Of a number. */
} TuttiOutcomes;

TuttiOutcomes tutti_outcomes_of_numbers(const TuttiFit *fit);
/* Writes each class's place among the present ones, and each place's share of the weight. */
TuttiOutcomes tutti_outcomes_of_classes(const TuttiFit *fit, guint *places, double *shares);

/* A standardised `score` in the target's own units. */
static inline double
tutti_outcomes_value(const TuttiOutcomes *self, double score)
{
    return CLAMP(self->mean + self->scale * score, -G_MAXDOUBLE, G_MAXDOUBLE);
}

void tutti_outcomes_store(const TuttiOutcomes *self, GVariantBuilder *record);
/* FALSE unless the untrusted record suits `schema`. `self` is to be cleared either way. */
gboolean tutti_outcomes_restore(TuttiOutcomes *self, GVariant *record, const TuttiSchema *schema);

void tutti_outcomes_clear(TuttiOutcomes *self);
