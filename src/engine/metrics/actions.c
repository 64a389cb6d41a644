#include "engine/metrics/actions.h"

TuttiActions
tutti_actions_count(const TuttiTarget *target, const gint32 *labels)
{
    gsize n_actual = 0, n_acted = 0, n_found = 0;
    gint32 positive = (gint32)tutti_target_positive(target);

    for (gsize row = 0; row < target->n_rows; row++) {
        n_actual += target->classes[row] == positive;
        n_acted += labels[row] == positive;
        n_found += (target->classes[row] == positive) & (labels[row] == positive);
    }
    return (TuttiActions){n_found, n_actual - n_found, n_acted - n_found,
                          target->n_rows + n_found - n_actual - n_acted};
}

TuttiActions
tutti_actions_all(TuttiActions self)
{
    return (TuttiActions){.found = self.found + self.missed,
                          .false_alarms = self.false_alarms + self.passed};
}

TuttiActions
tutti_actions_none(TuttiActions self)
{
    return (TuttiActions){.missed = self.found + self.missed,
                          .passed = self.false_alarms + self.passed};
}

/* Each of the three scores is a ratio of two sums over the rows. */
static double
numerator(TuttiActions self, TuttiMetric metric, TuttiCosts costs)
{
    return metric == TUTTI_METRIC_COST ? tutti_actions_total_cost(self, costs) : self.found;
}

static double
denominator(TuttiActions self, TuttiMetric metric)
{
    if (metric == TUTTI_METRIC_COST)
        return tutti_actions_n_rows(self);
    return self.found + (metric == TUTTI_METRIC_RECALL ? self.missed : self.false_alarms);
}

double
tutti_actions_score(TuttiActions self, TuttiMetric metric, TuttiCosts costs)
{
    return numerator(self, metric, costs) / MAX(denominator(self, metric), 1);
}

void
tutti_actions_influence(TuttiActions self, const TuttiTarget *target, const gint32 *labels,
                        TuttiMetric metric, double *influence)
{
    static const TuttiActions kinds[] = {
        {.passed = 1}, {.false_alarms = 1}, {.missed = 1}, {.found = 1}};
    double score = tutti_actions_score(self, metric, target->costs), of_kind[G_N_ELEMENTS(kinds)];
    gint32 positive = (gint32)tutti_target_positive(target);

    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        of_kind[i] =
            (numerator(kinds[i], metric, target->costs) - score * denominator(kinds[i], metric)) /
            MAX(denominator(self, metric), 1);
    for (gsize row = 0; row < target->n_rows; row++)
        influence[row] =
            of_kind[2 * (target->classes[row] == positive) + (labels[row] == positive)];
}

gint32
tutti_baseline_answer(const TuttiTarget *target, const double *shares)
{
    gint32 positive = (gint32)tutti_target_positive(target);

    if (target->costs.miss == 0)
        return (gint32)tutti_most_probable(shares, target->n_classes);
    return shares[positive] > tutti_costs_break_even(target->costs) ? positive : !positive;
}
