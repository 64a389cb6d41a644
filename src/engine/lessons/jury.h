/* How often a majority is right, where each voter chooses between two classes. Exact: the number of
 * voters who are right is beta-binomial, and so binomial where they are independent. That is, cases
 * differ in how hard they are, by just as much as gives any two voters' errors the correlation. */
#pragma once

#include <glib.h>

#define TUTTI_JURY_MOST_VOTERS 101

typedef struct {
    guint n_voters;     /* Odd, so that there are no ties. */
    double accuracy;    /* Of each voter. */
    double correlation; /* From 0 to 1. */
} TuttiJury;

/* The chance that exactly so many voters are right. */
double tutti_jury_chance(TuttiJury self, guint n_right);

/* The chance that most are right. */
double tutti_jury_accuracy(TuttiJury self);

/* The fewest such voters whose majority is right more often than `rival`; 0 where even
 * TUTTI_JURY_MOST_VOTERS are too few. */
guint tutti_jury_size_to_beat(TuttiJury self, double rival);
