/* What comes of acting on some of the rows, where there are two classes. */
#pragma once

#include "engine/metrics/scores.h"

/* Counts of rows. */
typedef struct {
    double found, missed;        /* Of the positive class: acted on, and not. */
    double false_alarms, passed; /* Of the other. */
} TuttiActions;

/* A row is acted on where its label is the positive class. */
TuttiActions tutti_actions_count(const TuttiTarget *target, const gint32 *labels);

/* The same rows, all acted on or none. */
TuttiActions tutti_actions_all(TuttiActions self);
TuttiActions tutti_actions_none(TuttiActions self);

static inline double
tutti_actions_n_acted(TuttiActions self)
{
    return self.found + self.false_alarms;
}

static inline double
tutti_actions_n_rows(TuttiActions self)
{
    return self.found + self.false_alarms + self.missed + self.passed;
}

static inline double
tutti_actions_total_cost(TuttiActions self, TuttiCosts costs)
{
    return self.missed * costs.miss + self.false_alarms * costs.false_alarm;
}

/* The precision, which is 0 where no row is acted on, the recall, or the cost for a row. */
double tutti_actions_score(TuttiActions self, TuttiMetric metric, TuttiCosts costs);

/* `influence` is as in tutti_scores_measure(). */
void tutti_actions_influence(TuttiActions self, const TuttiTarget *target, const gint32 *labels,
                             TuttiMetric metric, double *influence);

/* What a baseline that knows these class shares answers: the commonest class or, under costs, the
 * cheaper of acting on all and on none. */
gint32 tutti_baseline_answer(const TuttiTarget *target, const double *shares);

/* Above 0, and of a size whose square is still a number. */
static inline gboolean
tutti_cost_is_sound(double cost)
{
    return cost >= 1e-50 && cost <= 1e50;
}

/* The probability from which acting costs less than not acting. */
static inline double
tutti_costs_break_even(TuttiCosts costs)
{
    return costs.false_alarm / (costs.false_alarm + costs.miss);
}
