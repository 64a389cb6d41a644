/* The arithmetic of one rule on one row, as a table of models by classes. */
#pragma once

#include "charts/plot.h"
#include "engine/inspect/ballot.h"

/* Adds a plot with each voter's weight and what it adds to each class, and under them the sums.
 * `rule` is among the ballot's. */
void tutti_chart_add_ballot_table(TuttiChart *chart, const TuttiBallot *ballot, guint rule);
